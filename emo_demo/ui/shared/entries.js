// The browser holds the truth. A session's changes are applied to it one by one, and whatever else
// differs goes back to the session, so that no tab overwrites or revives another's work.
const sessions = {};

const changesBetween = (from, to) => {
  const keys = new Set([...Object.keys(from), ...Object.keys(to)]);
  const changed = [...keys].filter((key) => JSON.stringify(from[key]) !== JSON.stringify(to[key]));
  return changed.map((key) => [key, to[key] ?? null]);
};

const withChanges = (entries, changes) => {
  const changed = new Map([...Object.entries(entries), ...changes]);
  return Object.fromEntries([...changed].filter(([, value]) => value !== null));
};

// Blocking cookies can block storage too. The tab's history then still outlives a reload.
function storage(key) {
  try {
    const kept = localStorage;
    return {
      state: "kept",
      read: () => kept.getItem(key),
      write: (text) => (text ? kept.setItem(key, text) : kept.removeItem(key)),
    };
  } catch {
    return {
      state: "blocked",
      read: () => history.state?.[key],
      write: (text) => history.replaceState({ ...history.state, [key]: text }, ""),
    };
  }
}

function parsed(text) {
  try {
    return { ...JSON.parse(text) };
  } catch {
    return {};
  }
}

export default function ({ data: { key, session, json, heard, state }, setTriggerValue }) {
  const entries = JSON.parse(json);
  const known = (sessions[session] ??= { entries: {}, sent: [], count: 0 });
  while (known.sent[0]?.number <= heard) {
    known.entries = withChanges(known.entries, known.sent.shift().changes);
  }
  const run = renewed(key);
  let retry;

  function exchange() {
    const store = storage(key);
    if (store.state === "blocked" && !store.read()) known.entries = {}; // another page replaced it
    const own = changesBetween(known.entries, entries);
    const merged = withChanges(parsed(store.read()), own);
    try {
      if (own.length) store.write(Object.keys(merged).length ? JSON.stringify(merged) : "");
      known.entries = entries;
    } catch {
      store.state = "full";
    }
    const changes = changesBetween(entries, merged);
    if (!changes.length && state === store.state) return;
    const number = ++known.count;
    known.sent.push({ number, changes });
    setTriggerValue("message", { number, changes: Object.fromEntries(changes), state: store.state });
    later(3000); // a rerun can swallow a message
  }

  function later(milliseconds) {
    clearTimeout(retry);
    retry = setTimeout(() => {
      if (run.signal.aborted) return;
      if (isConnected()) exchange();
      else later(1000);
    }, milliseconds);
  }

  exchange();
  const follow = (event) => [key, null].includes(event.key) && later(0);
  addEventListener("storage", follow, { signal: run.signal });
  return () => run.abort();
}
