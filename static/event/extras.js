// Scripts that are fetched only when first wanted: the sheets of static/event-extras/, the dialogs, and the card table.

import { attribute, make, one } from "../base/dom.js";

/** Run a late script, once, and give what it offers in its `NAME-loaded` event. @param {string} name @returns {Promise<any>} */
export function fetchLate(name) {
  // It names the script, or holds its text in a page that stands alone. The late scripts have their own copies of
  // this module, so it also keeps the answer.
  const source = /** @type {HTMLElement & {fetched?: Promise<any>}} */ (one(`#${name}-script`));
  source.fetched =
    source.fetched ||
    new Promise((resolve, reject) => {
      let ran = false;
      document.addEventListener(`${name}-loaded`, (event) => {
        ran = true;
        resolve(/** @type {CustomEvent} */ (event).detail);
      });
      // Some servers answer for a missing file with a page of their own, which loads but offers nothing.
      const done = () => ran || reject((source.fetched = undefined));
      const src = attribute(source, "data-src");
      document.head.append(make("script", { src, onload: done, onerror: done }, source.textContent));
    });
  return source.fetched;
}
