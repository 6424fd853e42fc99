// On a partnership's page, their rating. It moves with every game that anyone plays, so it is not in the page.

import { all, attribute, fill, make, one } from "../base/dom.js";

/** @type {{ acblmergePairRatings?: Record<string, [percent: string, error: string]> }} */
const loaded = /** @type {any} */ (window);
const FRESH_FOR = 10 * 60 * 1000;

for (const fact of all("#rating[data-key]")) {
  const show = () => {
    const rating = (loaded.acblmergePairRatings || {})[attribute(fact, "data-key")];
    if (!rating) return;
    fill(one("dd", fact), `${rating[0]}% `, make("small", {}, `± ${rating[1]}`));
    fact.hidden = false;
  };
  // The address changes, so that a browser does not keep last week's.
  document.head.append(make("script", { src: `../ratings.js?${Math.floor(Date.now() / FRESH_FOR)}`, onload: show }));
}
