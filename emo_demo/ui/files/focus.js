// A control that keeps the focus swallows the page's keys, so each lets go once it has been used.
const PICKERS = ".st-key-files_view, .st-key-files_queue";
const BOXES = ".st-key-files_remarks, .st-key-files_filters";

async function letGo({ type, key, target }) {
  const isDone =
    type === "pointerup"
      ? target.closest(`${PICKERS}, [role=option]`)
      : key === "Enter" || key === "Escape" || (key === " " && target.closest(PICKERS));
  if (!isDone) return;
  await pause(0);
  await until(() => !document.querySelector("[role=listbox]"));
  document.querySelector(`:is(${PICKERS}, ${BOXES}) :focus`)?.blur();
}

export default function () {
  const run = renewed("focus");
  for (const type of ["pointerup", "keyup"]) {
    document.addEventListener(type, letGo, { capture: true, signal: run.signal });
  }
  return () => run.abort();
}
