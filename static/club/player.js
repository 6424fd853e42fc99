// On a player's page: her places in the races, her rating, and links to her partnerships' pages.
// These move with every game that anyone plays, so they come from two small scripts and not with the page.

import { all, attribute, fill, make, maybe, one } from "../base/dom.js";
import { placeList } from "./place-list.js";

/**
 * @typedef {object} YearPlaces
 * @property {string} until the date of the year's latest game
 * @property {[label: string, path: string][]} races
 * @property {Record<string, [race: number, place: string, figure: string][]>} players
 */

/**
 * @type {{
 *   acblmergePlaces?: Record<string, YearPlaces>,
 *   acblmergeRatings?: Record<string, [percent: number, error: number]>,
 *   acblmergePartnerships?: Record<string, string>,
 * }}
 */
const loaded = /** @type {any} */ (window);
const root = attribute(document.documentElement, "data-root");
const UNPLACED = "A place is given only in the upper half, and with enough games.";
const FRESH_FOR = 10 * 60 * 1000;

/** @param {HTMLElement} element names the script @param {(id: string) => void} then is given the player's id */
function load(element, then) {
  // The address changes, so that a browser does not put last week's places beside tonight's game.
  const src = `${root}${attribute(element, "data-script")}?${Math.floor(Date.now() / FRESH_FOR)}`;
  document.head.append(make("script", { src, onload: () => then(attribute(one("#this-is-me"), "data-id")) }));
}

/** @param {HTMLElement} box @param {string} id */
function showPlaces(box, id) {
  const year = (loaded.acblmergePlaces || {})[attribute(box, "data-year")];
  if (!year || !year.players[id]) return;
  const places = year.players[id].map(([number, place, figure]) => {
    const [race, path] = year.races[number];
    // A series has a page of its own, which opens at her games.
    return { race, href: root + path + (path.includes("#") ? "" : `#games-${id}`), place, figure };
  });
  one("summary", box).append(make("span", { class: "muted" }, ` to ${year.until}`));
  fill(one("div", box), placeList(places), places.some(({ place }) => !place) && make("p", { class: "muted" }, UNPLACED));
}

/** @param {HTMLElement} card @param {string} id */
function showSeason(card, id) {
  const rating = (loaded.acblmergeRatings || {})[id];
  if (rating) {
    fill(one("dd", card), `${rating[0].toFixed(1)}%`, " ", make("small", {}, `± ${rating[1].toFixed(1)}`));
    card.hidden = one("#rating-note").hidden = false;
  }
  for (const cell of all("[data-partner]")) {
    const path = (loaded.acblmergePartnerships || {})[[id, attribute(cell, "data-partner")].sort().join("-")];
    if (path && !maybe(".partnership-link", cell)) cell.append(make("a", { class: "partnership-link", href: root + path }, "Their partnership"));
  }
}

for (const box of all("[data-year][data-script]")) load(box, (id) => showPlaces(box, id));
for (const card of all("#rating")) load(card, (id) => showSeason(card, id));
