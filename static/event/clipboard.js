// Copying with one tap. The old command is tried first: browsers offer the new interface only over https.

/** @param {Element} shown @param {string} text @param {string} [html] */
async function toClipboard(shown, text, html) {
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    if (!event.clipboardData) return;
    event.preventDefault();
    event.clipboardData.setData("text/plain", text);
    if (html) event.clipboardData.setData("text/html", html);
  };
  const selection = /** @type {Selection} */ (getSelection());
  selection.selectAllChildren(shown);
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (!copied) await navigator.clipboard.writeText(text); // newer browsers: elsewhere this fails, as the command did
  selection.removeAllRanges();
}

/**
 * Copy what `shown` displays, and say on the button how it went. If it failed, the text is left selected.
 * @param {HTMLElement} source the button
 * @param {Element} shown
 * @param {string} text
 * @param {string} [html]
 */
export async function copyFrom(source, shown, text, html) {
  const label = (source.dataset.label = source.dataset.label || source.textContent);
  source.setAttribute("aria-live", "polite");
  const copied = await toClipboard(shown, text, html).then(
    () => true,
    () => false,
  );
  source.textContent = copied ? "Copied ✓" : "Press Ctrl+C";
  setTimeout(() => (source.textContent = label), 2500);
  return copied;
}
