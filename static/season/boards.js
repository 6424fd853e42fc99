// On a partnership's page, the boards that they played against each opponent, from the monthly files.

import { add, all, attribute, button, fill, make, pageData } from "../base/dom.js";
import { revealTargets } from "../base/reveal.js";

/**
 * As acblmerge/render/season/plain_files.py writes it.
 * @typedef {object} Game
 * @property {string} date
 * @property {string} name
 * @property {string} page from the site's root, or "" where there are no event pages
 * @property {string[]} pairs
 * @property {[number: number, anchor: string, results: number[]][]} boards
 */
/**
 * @type {{
 *   keys: string[],
 *   opponents: Record<string, [boards: number, keys: string[]]>,
 *   files: [name: string, version: number][],
 * }}
 */
const own = pageData("boards-data");
/** @type {Record<string, Game[]>} */
const months = {};
const MONTHS_AT_ONCE = 12;

/** A script, because a page opened from disk may not fetch. @param {[string, number]} file @returns {Promise<Game[]>} */
function loadMonth([name, version]) {
  return new Promise((resolve, reject) => {
    if (months[name]) return resolve(months[name]);
    const src = `../${name}?${version}`;
    document.head.append(make("script", { src, onload: () => resolve(months[name] || []), onerror: reject }));
  });
}

/** A link for each board of the game against these opponents. @param {Game} game @param {string[]} theirKeys */
function boardLinks(game, theirKeys) {
  /** @param {number} us @param {number} them */
  const met = (us, them) => own.keys.includes(game.pairs[us]) && theirKeys.includes(game.pairs[them]);
  const links = [];
  for (const [number, anchor, results] of game.boards) {
    for (let at = 0; at < results.length; at += 3) {
      const [ns, ew, nsPercent] = results.slice(at, at + 3);
      if (!met(ns, ew) && !met(ew, ns)) continue;
      const words = [`Board ${number}: `, make("b", {}, `${Math.round(met(ns, ew) ? nsPercent : 100 - nsPercent)}%`)];
      const href = `${attribute(document.documentElement, "data-root")}${game.page}#${anchor}`;
      links.push(game.page ? make("a", { href }, words) : make("span", {}, words));
    }
  }
  return links;
}

/** The latest games first. A long history comes a year at a time. @param {HTMLDetailsElement} opponent */
function listBoards(opponent) {
  const [total, theirKeys] = own.opponents[opponent.id.replace("against-", "")];
  const [list, status] = [make("dl", { class: "season-boards" }), make("p", { role: "status" })];
  opponent.append(list, status);
  let [loaded, found] = [0, 0];

  async function more() {
    const before = found;
    fill(status, "Loading the boards…");
    try {
      while (found === before && loaded < own.files.length) {
        const batch = await Promise.all(own.files.slice(loaded, loaded + MONTHS_AT_ONCE).map(loadMonth));
        loaded += batch.length;
        for (const game of batch.flatMap((games) => [...games].reverse())) {
          const links = boardLinks(game, theirKeys);
          found += links.length;
          if (links.length) add(list, make("dt", {}, `${game.date} `, make("span", {}, game.name)), make("dd", {}, links));
        }
      }
    } catch {
      return fill(status, "The boards could not be loaded. ", button("Try again", more));
    }
    if (found >= total) fill(status);
    else if (loaded < own.files.length) fill(status, button(`Show earlier games (${total - found} more boards)`, more));
    else fill(status, "Some boards are missing. Reload the page in a few minutes.");
  }
  more();
}

if (own) {
  Object.assign(window, { acblmergeBoards: months });
  /** @type {HTMLDetailsElement[]} */
  const opponents = all(".season-opponents details[id]");
  for (const opponent of opponents) {
    opponent.addEventListener("toggle", () => listBoards(opponent), { once: true });
    // So that Back from a board finds the same line open.
    opponent.addEventListener("toggle", () => opponent.open && history.replaceState(null, "", `#${opponent.id}`));
  }
}
revealTargets();
