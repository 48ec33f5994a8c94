// A link holds its text after the "#", which a browser never puts in a request.
export default function ({ data: { question }, setTriggerValue }) {
  const hasLink = () => new URLSearchParams(location.hash.slice(1)).has("turn");
  const answer = () => {
    setTriggerValue("message", hasLink() ? location.hash.slice(1) : "none");
    // The address would go stale with the next edit, and keep the text on show.
    if (hasLink()) history.replaceState(history.state, "", location.pathname + location.search);
  };
  if (question || hasLink()) answer();
  const run = renewed("link");
  addEventListener("hashchange", () => hasLink() && answer(), { signal: run.signal });
  return () => run.abort();
}
