// Copying with one tap. The old command is tried first: browsers offer the new interface only over https.

async function toClipboard(shown, text, html) {
  const fill = (event) => {
    event.preventDefault();
    event.clipboardData.setData("text/plain", text);
    if (html) event.clipboardData.setData("text/html", html);
  };
  getSelection().selectAllChildren(shown);
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (!copied) await navigator.clipboard.writeText(text);
  getSelection().removeAllRanges();
}

// Copy what `shown` displays, and say on the button how it went. If it failed, the text is left selected.
async function copyFrom(source, shown, text, html) {
  source.dataset.label ??= source.textContent;
  source.setAttribute("aria-live", "polite");
  const copied = await toClipboard(shown, text, html).then(
    () => true,
    () => false,
  );
  source.textContent = copied ? "Copied ✓" : "Press Ctrl+C";
  setTimeout(() => (source.textContent = source.dataset.label), 2500);
  return copied;
}
