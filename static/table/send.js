// Sending what is on the screen to a partner.

import { button, make, maybe } from "../base/dom.js";
import { copyFrom } from "../event/clipboard.js";

/** A page opened from the director's disk shares its address on the web, where that is known. */
function addressNow() {
  /** @type {HTMLLinkElement | null} */
  const onTheWeb = location.protocol === "file:" ? maybe("link[rel=canonical]") : null;
  return (onTheWeb || location).href.split("#")[0] + location.hash;
}

/** Opens the device's share sheet, or where there is none, copies the address. @param {string} label */
export function sendButton(label) {
  const shown = make("p", { class: "sent-address" });
  async function copy() {
    shown.textContent = addressNow();
    source.after(shown);
    if (await copyFrom(source, shown, addressNow())) shown.remove();
  }
  function share() {
    // Closing the share sheet without choosing is reported as a failure.
    navigator.share({ title: document.title, url: addressNow() }).catch((error) => (error.name === "AbortError" ? undefined : copy())); // newer browsers: the others copy
  }
  const source = button(label, "share" in navigator ? share : copy);
  return source;
}
