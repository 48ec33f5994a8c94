// Streamlit's own shortcuts take one key a button, and clickers differ in what they send.
const BUTTONS = {
  ArrowRight: "next", ArrowDown: "next", PageDown: "next", " ": "next",
  ArrowLeft: "back", ArrowUp: "back", PageUp: "back",
  a: "ask", e: "edit", f: "full_screen", Escape: "resume",
};
const waiting = [];

// Each key waits for the screen that the last one asked for, or for a restarted server.
async function clickInTurn(name) {
  if (waiting.length && !isConnected()) return;
  if (waiting.push(name) > 1) return;
  while (waiting.length) {
    await until(() => isSettled() && !document.querySelector("[data-testid=stSkeleton]"));
    const button = document.querySelector(`.st-key-stage_${waiting.shift()} button:enabled`);
    if (button) expectAnswer();
    button?.click();
  }
}

function press(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const within = (selector) => event.target.closest(selector);
  if (!BUTTONS[key] || (key !== "Escape" && document.querySelector(".st-key-editor_top"))) return;
  // While the server is away, Streamlit's own dialog has the focus.
  if (isConnected() && within("[role=dialog], [role=menu], [role=listbox], [role=combobox]")) return;
  if (document.querySelector("[data-testid=stPopoverBody]")) return;
  const leavesAudienceForm = key === "Escape" && within(".st-key-stage_audience");
  if (within("input, textarea") && !leavesAudienceForm) return;
  if (key === " " && within("button, a, summary")) return;
  if (["ArrowUp", "ArrowDown"].includes(key) && within(".emo-long")) return;
  event.preventDefault();
  // The hidden controls show while one of them has the focus.
  if (within("header, .st-key-stage_tools")) event.target.blur();
  if (key === "f") toggleFullScreen();
  else clickInTurn(BUTTONS[key]);
}

// A browser goes full screen only from a click or a key, so the server cannot ask for it.
function toggleFullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.();
}

// The listeners outlive this script, which a restarted server takes away for a moment.
export default function () {
  const { signal } = renewed("keys");
  const isPresenting = () => /\/present\/?$/.test(location.pathname);
  document.addEventListener("keydown", (event) => isPresenting() && press(event), { capture: true, signal });
  document.addEventListener("click", (event) => {
    if (event.target.closest(".st-key-stage_full_screen button")) toggleFullScreen();
  }, { signal });
}
