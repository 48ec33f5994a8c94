// A click picks a row, and the picked row is kept in view without moving the page.
export default function ({ setTriggerValue }) {
  const run = renewed("listing");
  let shown;

  function follow() {
    const row = document.querySelector(".emo-listing [aria-current]");
    if (!row || row === shown) return;
    shown = row;
    const frame = row.closest(".st-key-files_listing");
    const [own, around] = [row, frame].map((part) => part.getBoundingClientRect());
    const top = around.top + frame.querySelector("thead").offsetHeight;
    frame.scrollTop += Math.min(own.top - top, Math.max(0, own.bottom - around.bottom + 20));
  }

  function pick({ target }) {
    const row = target.closest(".emo-listing [data-place]");
    if (row && getSelection().isCollapsed) setTriggerValue("message", Number(row.dataset.place));
  }

  const changes = new MutationObserver(follow);
  changes.observe(app(), { childList: true, subtree: true });
  run.signal.onabort = () => changes.disconnect();
  document.addEventListener("click", pick, { signal: run.signal });
  follow();
  return () => run.abort();
}
