// Scripts that are fetched only when first wanted: static/event-extras/, with the sheets and dialogs, and the card table.

import { attribute, make, one } from "../base/dom.js";

/** @typedef {typeof import("../event-extras/offered.js").extras} Extras */

/** Run a late script, once, and give what it offers in its `NAME-loaded` event. @param {string} name @returns {Promise<any>} */
export function fetchLate(name) {
  // It names the script, or holds its text in a page that stands alone. The late scripts have their own copies of
  // this module, so it also keeps the answer.
  const source = /** @type {HTMLElement & {fetched?: Promise<any>}} */ (one(`#${name}-script`));
  source.fetched =
    source.fetched ||
    new Promise((resolve, reject) => {
      const onerror = () => reject((source.fetched = undefined));
      document.addEventListener(`${name}-loaded`, (event) => resolve(/** @type {CustomEvent} */ (event).detail));
      document.head.append(make("script", { src: attribute(source, "data-src"), onerror }, source.textContent));
    });
  return source.fetched;
}

/** @type {Promise<Extras> | null} */
let loading = null;
/** @type {Extras | undefined} */
let loaded;

/** @param {(extras: Extras) => void} use */
export function withExtras(use) {
  // At once, where possible: on Back the view must be there before the browser scrolls.
  if (loaded) return use(loaded);
  loading = loading || fetchLate("extras");
  loading.then(
    (extras) => use((loaded = extras)),
    () => {
      if (loading) alert("That could not be fetched. Check your connection, then reload the page.");
      loading = null;
    },
  );
}
