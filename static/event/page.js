// The page's data, as render/event/page.py writes it. Python has worked out every figure; scripts only arrange them.

import { all, attribute, make, one, pageData } from "../base/dom.js";
import { findMe, recallMe } from "../base/people.js";

/** @typedef {{id: string, name: string, findable: boolean}} Player */
/**
 * A pair, a team or an individual.
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} title
 * @property {Player[]} players
 * @property {[figure: string, label: string][]} figures
 * @property {[label: string, text: string][]} details
 * @property {string} ranked what earned the award, for where the details are not shown
 * @property {string} award which sessions it came from
 * @property {string} note
 */
/** @typedef {Record<string, string[]>} Hands For N, E, S and W: spades, hearts, diamonds and clubs, as in PBN. */
/** @typedef {{number: number, dealer: string, vulnerable: string, hands: Hands | null}} Board */
/** @typedef {{title: string, lines?: string[], photo?: string, link?: [label: string, href: string]}} Tip */
/**
 * @typedef {object} EventData
 * @property {string} pointsHeading
 * @property {Entry[]} entries
 * @property {Record<string, Board>} boards by key: `12`, or `12-c` in a later group of sections
 * @property {[string, string, string, number | null, boolean | null, number[]?][]} lines one for each cell of names
 * @property {Record<string, Tip>} tips
 */
/** @typedef {ReturnType<typeof allLines>[number]} Line */
/**
 * A view in place of the results.
 * @typedef {object} Sheet
 * @property {string} title
 * @property {string} [subtitle]
 * @property {import("../base/dom.js").Child} parts
 * @property {string} [entry] the id of the entry that it is about
 * @property {[label: string, href: string]} [back] where it came from, if not the results
 * @property {Element} [tools] in place of the Print button
 */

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

/** @param {Player[]} players */
export const playerNames = (players) => players.map((player) => player.name).join(players.length > 2 ? ", " : " & ");

/** @param {Entry} entry */
export const figuresOf = (entry) =>
  make(
    "p",
    { class: "figures" },
    entry.figures.map(([figure, label]) => make("span", {}, make("b", {}, figure), " ", label)),
  );

/** Each side's result at each table, with its row of the traveller. */
export const allLines = () =>
  all("#main_table td.ns, #main_table td.ew").map((cell, index) => {
    const [score, points, percent, swing, declared, seats = []] = data.lines[index];
    const board = /** @type {HTMLElement} */ (cell.closest(".board"));
    const result = /** @type {HTMLElement} */ (cell.parentNode);
    const [side, link] = [cell.classList[0], cell.children[0]];
    return { index, board, result, cell, side, link, score, points, percent, swing, declared, seats };
  });

/** @param {Entry} entry */
export const linesOf = (entry) =>
  allLines().flatMap((line) => {
    const link = Array.from(line.cell.children).find((each) => attribute(each, "href") === `#pair-${entry.id}`);
    return link ? [{ ...line, link }] : [];
  });

/** Whether the visitor is in this team, and others of it sat here. @param {Entry} entry @param {Line} line */
export function isTeammates({ players }, { seats }) {
  const me = seats.length > 0 && findMe(players, recallMe());
  return me ? !seats.includes(players.indexOf(me)) : false;
}

/** "+420 for 83%". @param {Line} line */
export const earnedOn = ({ score, points, percent }) =>
  [score, percent || (points && `${points} ${data.pointsHeading}`)].filter(Boolean).join(" for ");

/** Keep something with this step of the browser's history. @param {object} state */
export function remember(state) {
  history.replaceState({ ...history.state, ...state }, "");
}

/** @param {string} name @returns {any} */
export const remembered = (name) => (history.state || {})[name];
