// One listener serves every copy button, however often the page is redrawn.
if (!window.emoCopyReady) {
  window.emoCopyReady = true;
  document.addEventListener("click", async (event) => {
    const button = event.target.closest("button[data-copy], button[data-link]");
    if (!button) return;
    const { copy, link } = button.dataset;
    const text = copy ?? `${location.origin}${location.pathname}#${link}`;
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // A page served over plain HTTP to another computer has no clipboard.
      prompt("Copy this:", text);
      return;
    }
    button.dataset.copied = "";
    setTimeout(() => delete button.dataset.copied, 1200);
  });
}
