// The views that most visitors never open are in a second script, which is fetched when one is wanted.

import { attribute, make, one } from "../base/dom.js";

/** @typedef {typeof import("../event-extras/offered.js").extras} Extras */

/** @type {Promise<Extras> | null} */
let loading = null;

/** @param {(extras: Extras) => void} use */
export function withExtras(use) {
  // It names the script, or holds its text in a page that stands alone.
  const source = one("#extras-script");
  loading =
    loading ||
    new Promise((resolve, reject) => {
      document.addEventListener("extras-loaded", (event) => resolve(/** @type {CustomEvent} */ (event).detail));
      document.head.append(make("script", { src: attribute(source, "data-src"), onerror: reject }, source.textContent));
    });
  loading.then(use, () => {
    if (loading) alert("That could not be fetched. Check your connection, then reload the page.");
    loading = null;
  });
}
