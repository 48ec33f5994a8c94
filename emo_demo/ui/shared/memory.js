export default function ({ data: { key, json, question, waits, boxes }, setTriggerValue }) {
  const value = JSON.parse(json);
  // Storage may be blocked or full. The page still works, until it is reloaded.
  const read = () => {
    try {
      return JSON.parse(sessionStorage.getItem(key));
    } catch {
      return null;
    }
  };
  const write = (kept) => {
    try {
      sessionStorage.removeItem(key);
      if (kept !== null) sessionStorage.setItem(key, JSON.stringify(kept));
    } catch {}
  };

  const run = renewed(key);
  if (question) {
    const stored = read();
    if (stored !== null || waits) setTriggerValue("message", { stored });
    return;
  }
  write(value);
  if (!waits) return;

  // The server has not seen the box that is being typed in, nor those of a form.
  const keepTyped = () => {
    const typed = boxes
      .map((name) => [name, document.querySelector(`.st-key-${name} :is(input, textarea)`)])
      .filter(([, box]) => box === document.activeElement || box?.closest("[data-testid=stForm]"))
      .map(([name, box]) => [name, box.value]);
    if (typed.length) write({ ...value, ...Object.fromEntries(typed) });
  };
  addEventListener("pagehide", keepTyped, { signal: run.signal });

  // A restarted server begins a session only at the next message, and would ignore that one.
  const connection = new MutationObserver(() => {
    keepTyped();
    expectAnswer();
    if (isConnected()) setTriggerValue("message", {});
  });
  connection.observe(app(), { attributeFilter: ["data-test-connection-state"] });
  run.signal.onabort = () => connection.disconnect();
  return () => run.abort();
}
