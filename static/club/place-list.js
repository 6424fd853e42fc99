// One player's places in the races, as a list of links.

import { make } from "../base/dom.js";

/** @typedef {{race: string, href: string, place: string, figure: string}} OwnPlace */

/** A place is "" in the lower half of a ranking. @param {OwnPlace[]} places */
export function placeList(places) {
  const item = (/** @type {OwnPlace} */ { race, href, place, figure }) =>
    make("li", {}, make("a", { href }, make("span", {}, race), " ", make("span", {}, place && [make("b", {}, place), " · "], figure)));
  return make("ul", {}, places.map(item));
}
