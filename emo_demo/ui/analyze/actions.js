// A click straight after typing would act on the previous text, so it waits for the new reading.
function showsWhatIsTyped() {
  const read = document.querySelector("[data-turns]")?.dataset.turns;
  const typed = [...document.querySelectorAll(".st-key-chat_boxes input")].map((box) => box.value);
  // A box drops the line breaks that a link may bring.
  const isSame = (turn, place) => turn.replace(/[\r\n]/g, "") === typed[place];
  return isSettled() && (!read || JSON.parse(read).every(isSame));
}

async function hold(event) {
  const button = event.target.closest(".st-key-actions button");
  if (!button || showsWhatIsTyped()) return;
  event.stopImmediatePropagation();
  const name = button.textContent;
  await until(showsWhatIsTyped);
  const buttons = [...document.querySelectorAll(".st-key-actions button")];
  buttons.find((drawn) => drawn.textContent === name)?.click();
}

export default function () {
  const run = renewed("actions");
  document.addEventListener("click", hold, { capture: true, signal: run.signal });
  return () => run.abort();
}
