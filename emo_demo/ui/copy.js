// One listener serves every copy button, however often the page is redrawn.
if (!window.emoCopyReady) {
  window.emoCopyReady = true;
  document.addEventListener("click", async (event) => {
    const button = event.target.closest("button[data-copy]");
    if (!button) return;
    await navigator.clipboard.writeText(button.dataset.copy);
    button.dataset.copied = "";
    setTimeout(() => delete button.dataset.copied, 1200);
  });
}
