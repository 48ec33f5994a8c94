export default function ({ data: { key, scope, value, isAsking }, setTriggerValue }) {
  try {
    const storage = scope === "tab" ? sessionStorage : localStorage;
    const stored = storage.getItem(key);
    if (isAsking) {
      if (stored) setTriggerValue("message", JSON.parse(stored));
    } else if (value === null) {
      storage.removeItem(key);
    } else {
      storage.setItem(key, JSON.stringify(value));
    }
  } catch {
    // Storage may be blocked or full. The page still works, until it is reloaded.
  }
}
