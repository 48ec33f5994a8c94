// Streamlit's own shortcuts take one key a button, and clickers differ in what they send.
const BUTTONS = {
  ArrowRight: "next", ArrowDown: "next", PageDown: "next", " ": "next",
  ArrowLeft: "back", ArrowUp: "back", PageUp: "back",
  a: "ask", e: "edit", f: "full_screen", Escape: "resume",
};

function press(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const within = (selector) => event.target.closest(selector);
  if (within("[role=dialog], [role=menu], [role=listbox], [role=combobox]")) return;
  if (document.querySelector("[data-testid=stPopoverBody]")) return;
  const leavesAudienceForm = key === "Escape" && within(".st-key-stage_audience");
  if (within("input, textarea") && !leavesAudienceForm) return;
  if (key === " " && within("button, a, summary")) return;
  if (["ArrowUp", "ArrowDown"].includes(key) && within(".emo-long")) return;
  const button = document.querySelector(`.st-key-stage_${BUTTONS[key]} button`);
  if (!button) return;
  event.preventDefault();
  // The hidden controls show while one of them has the focus.
  if (within("header, .st-key-stage_tools")) event.target.blur();
  button.click();
}

// A browser goes full screen only from a click or a key, so the server cannot ask for it.
function toggleFullScreen(event) {
  if (!event.target.closest(".st-key-stage_full_screen button")) return;
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.();
}

export default function ({ data: { view } }) {
  document.addEventListener("keydown", press, true);
  document.addEventListener("click", toggleFullScreen);
  // The box may be drawn a moment after this runs.
  const focusing = view === "ask" && setInterval(() => {
    const box = document.querySelector(".st-key-guest_last input");
    box?.focus();
    if (box) clearInterval(focusing);
  }, 30);
  return () => {
    clearInterval(focusing);
    document.removeEventListener("keydown", press, true);
    document.removeEventListener("click", toggleFullScreen);
  };
}
