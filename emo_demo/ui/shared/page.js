// What every page needs. Each listener serves the whole document, however often it is redrawn.
async function copy(event) {
  const button = event.target.closest("button[data-copy], button[data-link]");
  if (!button) return;
  const { copy, link } = button.dataset;
  const text = copy ?? new URL(link, location.origin + location.pathname).href;
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyByCommand(text)) return prompt("Copy this:", text);
  }
  button.dataset.copied = "";
  setTimeout(() => delete button.dataset.copied, 1200);
}

// Plain HTTP has no clipboard object and a frame may not use it, but both can copy the old way.
function copyByCommand(text) {
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return isCopied;
}

// On a phone the page links are in a drawer, which Streamlit leaves open.
function closeMenu(event) {
  if (!event.target.closest("[data-testid=stSidebarNavLink]")) return;
  document.querySelector("[data-testid=stSidebarCollapseButton] button")?.click();
}

function keepTipInView({ target: token }) {
  if (!token.matches?.("[data-tip]")) return;
  const area = (token.closest(".emo-long") ?? document.documentElement).getBoundingClientRect();
  const { left, width } = token.getBoundingClientRect();
  const reach = parseFloat(getComputedStyle(token, "::after").width) / 2 + 6;
  const middle = left + width / 2;
  const moved = Math.max(area.left + reach, Math.min(middle, area.right - reach));
  if (reach) token.style.setProperty("--shift", `${moved - middle}px`);
}

// Tab stops once in each turn, and the arrows go on from there.
function walkTokens(event) {
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (!step || !event.target.matches("[data-tip]") || event.defaultPrevented) return;
  const tokens = [...event.target.parentElement.querySelectorAll("[data-tip]")];
  tokens[tokens.indexOf(event.target) + step]?.focus();
  event.preventDefault();
}

// A live box sends its text after a pause of 250 ms. In a busy browser Streamlit can finish one
// such sending after the next has begun, and then puts the older text back. Enter sends in one step,
// so it is pressed just before the pause ends.
const LIVE_BOXES = ".st-key-chat_boxes input, .st-key-files_search input";
let typingPause;

function sendAfterPause({ target: box, isComposing }) {
  if (!box.matches(LIVE_BOXES)) return;
  clearTimeout(typingPause);
  const enter = new KeyboardEvent("keydown", { key: "Enter", bubbles: true });
  if (!isComposing) typingPause = setTimeout(() => box.dispatchEvent(enter), 240);
}

export default function ({ data: { run } }) {
  marks.emoRun = run;
  const { signal } = renewed("page");
  document.addEventListener("input", sendAfterPause, { capture: true, signal });
  document.addEventListener("compositionend", sendAfterPause, { capture: true, signal });
  document.addEventListener("click", copy, { signal });
  document.addEventListener("click", closeMenu, { signal });
  document.addEventListener("mouseover", keepTipInView, { signal });
  document.addEventListener("focusin", keepTipInView, { signal });
  document.addEventListener("keydown", walkTokens, { signal });
}
