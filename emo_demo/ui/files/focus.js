// A control that keeps the focus swallows the page's keys, so each lets go once it has been used.
const PICKERS = ".st-key-files_view, .st-key-files_queue";
const BOXES = ".st-key-files_remarks, .st-key-files_filters";

function letGo({ type, key, target }) {
  const isDone = target.closest(PICKERS)
    ? type === "pointerup" || key === "Enter" || key === " "
    : target.closest(BOXES) && (key === "Enter" || key === "Escape");
  if (isDone) setTimeout(() => document.querySelector(`:is(${PICKERS}, ${BOXES}) :focus`)?.blur());
}

export default function () {
  const run = renewed("focus");
  for (const type of ["pointerup", "keyup"]) {
    document.addEventListener(type, letGo, { capture: true, signal: run.signal });
  }
  return () => run.abort();
}
