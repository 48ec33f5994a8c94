// A link holds its text after the "#", which a browser never puts in a request.
export default function ({ setTriggerValue }) {
  const follow = () => {
    if (!new URLSearchParams(location.hash.slice(1)).has("turn")) return;
    setTriggerValue("message", location.hash.slice(1));
    // The address would go stale with the next edit, and keep the text on show.
    history.replaceState(history.state, "", location.pathname + location.search);
  };
  follow();
  addEventListener("hashchange", follow);
  return () => removeEventListener("hashchange", follow);
}
