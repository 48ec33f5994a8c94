// One listener serves every copy button, however often the page is redrawn.
if (!window.emoCopyReady) {
  window.emoCopyReady = true;
  document.addEventListener("click", async (event) => {
    const button = event.target.closest("button[data-copy], button[data-link]");
    if (!button) return;
    const { copy, link } = button.dataset;
    const text = copy ?? new URL(link, location.origin + location.pathname).href;
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // Plain HTTP and frames have no clipboard object, but may still copy the old way.
      const fill = (copying) => {
        copying.clipboardData.setData("text/plain", text);
        copying.preventDefault();
      };
      document.addEventListener("copy", fill);
      const isCopied = document.execCommand("copy");
      document.removeEventListener("copy", fill);
      if (!isCopied) return prompt("Copy this:", text);
    }
    button.dataset.copied = "";
    setTimeout(() => delete button.dataset.copied, 1200);
  });
}
