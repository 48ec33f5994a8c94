// While masking is on, a box's own letters are invisible. Over them lies what the server has
// masked, with a dot for each letter that it has not yet seen, so no slur shows even for a moment.
export default function ({ data: { boxes, masked }, setTriggerValue }) {
  const run = renewed("audience");
  const find = (name) => document.querySelector(`.st-key-${name} input`);
  const draw = () => {
    for (const name of boxes.filter(find)) {
      const box = find(name);
      const [seen, shown] = (masked?.[boxes.indexOf(name)] ?? ["", ""]).map((text) => [...text]);
      const typed = [...box.value];
      let same = 0;
      while (same < typed.length && typed[same] === seen[same]) same++;
      box.parentElement.dataset.shown = shown.slice(0, same).join("") + "·".repeat(typed.length - same);
      box.parentElement.style.setProperty("--scroll", `${-box.scrollLeft}px`);
    }
  };
  const send = () => {
    if (!masked || !boxes.every(find)) return;
    draw();
    const typed = Object.fromEntries(boxes.map((name) => [name, find(name).value]));
    if (boxes.some((name, place) => typed[name] !== (masked[place]?.[0] ?? ""))) setTriggerValue("message", typed);
  };
  document.addEventListener("input", send, { signal: run.signal });
  document.addEventListener("scroll", draw, { capture: true, signal: run.signal });

  // The boxes may be drawn a moment after this runs.
  until(() => run.signal.aborted || boxes.every(find)).then(async () => {
    if (run.signal.aborted) return;
    const last = find(boxes.at(-1));
    if (!last.parentElement.hasAttribute("data-shown")) last.focus();
    draw();
    // Text that a reload brings back raises no event, and may reach its box at any moment.
    for (let sent; !run.signal.aborted; await pause(200)) {
      const typed = JSON.stringify(boxes.map((name) => find(name)?.value));
      if (typed === sent || !isSettled()) continue;
      sent = typed;
      send();
    }
  });
  return () => run.abort();
}
