// The sheets and dialogs are in a second script, static/event-extras/, which is fetched when one is first wanted.

import { attribute, make, one } from "../base/dom.js";

/** @typedef {typeof import("../event-extras/offered.js").extras} Extras */

/** @type {Promise<Extras> | null} */
let loading = null;
/** @type {Extras | undefined} */
let loaded;

/** @param {(extras: Extras) => void} use */
export function withExtras(use) {
  // At once, where possible: on Back the view must be there before the browser scrolls.
  if (loaded) return use(loaded);
  // It names the script, or holds its text in a page that stands alone.
  const source = one("#extras-script");
  loading =
    loading ||
    new Promise((resolve, reject) => {
      document.addEventListener("extras-loaded", (event) => resolve((loaded = /** @type {CustomEvent} */ (event).detail)));
      document.head.append(make("script", { src: attribute(source, "data-src"), onerror: reject }, source.textContent));
    });
  loading.then(use, () => {
    if (loading) alert("That could not be fetched. Check your connection, then reload the page.");
    loading = null;
  });
}
