// The page's data, as render/event/page.py writes it. Python has worked out every figure; scripts only arrange them.

import { all, attribute, make, one, pageData } from "../base/dom.js";

/** @typedef {{id: string, name: string, findable: boolean}} Player */
/**
 * A pair, a team or an individual.
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} title
 * @property {Player[]} players
 * @property {[figure: string, label: string][]} figures
 * @property {[label: string, text: string][]} details
 * @property {string} award
 * @property {string} note
 * @property {[title: string, figure: string, basis: string, remarks: string[]][]} insights
 */
/** @typedef {Record<string, string[]>} Hands For N, E, S and W: spades, hearts, diamonds and clubs, as in PBN. */
/** @typedef {{number: number, dealer: string, vulnerable: string, hands: Hands | null}} Board */
/** @typedef {{title: string, lines?: string[], photo?: string, link?: [label: string, href: string]}} Tip */
/**
 * @typedef {object} EventData
 * @property {string} pointsHeading
 * @property {Entry[]} entries
 * @property {Record<string, Board>} boards by key: `12`, or `12-c` in a later group of sections
 * @property {[string, string, string, number | null, string, string, string][]} lines one for each cell of names
 * @property {Record<string, Tip>} tips
 */
/** @typedef {ReturnType<typeof linesOf>[number]} Line */
/** @typedef {{title: string, subtitle?: string, parts: import("../base/dom.js").Child}} Sheet A view in place of the results. */

/** @type {EventData} */
export const data = pageData("event-data");
export const entries = new Map(data.entries.map((entry) => [entry.id, entry]));
export const eventName = one(".event-heading h1").textContent;
export const eventDate = one(".event-date").textContent;

/** @type {Record<string, string>} */
export const SIDE_NAMES = { ns: "N-S", ew: "E-W" };
/** @type {Record<string, string>} */
export const SEAT_NAMES = { N: "North", E: "East", S: "South", W: "West" };

/** @param {Element} article a board on the page */
export const keyOf = (article) => article.id.replace("board_results", "");
/** @param {Element} article */
export const boardOf = (article) => data.boards[keyOf(article)];

/** @param {Element | null} element */
export const copyOfContents = (element) => (element ? Array.from(element.cloneNode(true).childNodes) : []);

/** @param {Player[]} players */
export const playerNames = (players) => players.map((player) => player.name).join(players.length > 2 ? ", " : " & ");

/** @param {Entry} entry */
export const figuresOf = (entry) =>
  make(
    "p",
    { class: "figures" },
    entry.figures.map(([figure, label]) => make("span", {}, make("b", {}, figure), " ", label)),
  );

/** An entry's boards, each with its row of the traveller. @param {Entry} entry */
export const linesOf = (entry) =>
  all("#main_table td.ns, #main_table td.ew").flatMap((cell, index) => {
    const link = Array.from(cell.children).find((each) => attribute(each, "href") === `#pair-${entry.id}`);
    if (!link) return [];
    const [score, points, percent, swing, parPercent, overDoubleDummy, overOthers] = data.lines[index];
    const board = /** @type {HTMLElement} */ (cell.closest(".board"));
    const result = /** @type {HTMLElement} */ (cell.parentNode);
    const side = cell.classList[0];
    return [{ board, result, cell, side, link, score, points, percent, swing, parPercent, overDoubleDummy, overOthers }];
  });

/** Keep something with this step of the browser's history. @param {object} state */
export function remember(state) {
  history.replaceState({ ...history.state, ...state }, "");
}

/** @param {string} name @returns {any} */
export const remembered = (name) => (history.state || {})[name];
