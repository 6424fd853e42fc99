// The season's figures, and how they are written. Only the front page has them.

import { all, pageData } from "../base/dom.js";
import { findMe, recallMe } from "../base/people.js";

/**
 * @typedef {object} Partnership
 * @property {string} name
 * @property {string} key
 * @property {string} path
 * @property {import("../base/people.js").Person[]} players
 * @property {string | null} rating
 * @property {string} average
 * @property {number} sessions
 */
/** @typedef {{boards: number, percent: number, error: number | null, over: number}} Meeting */

/** @type {{partnerships: Partnership[], meetings: number[][], chances: (number | null)[][], fewSessions: number}} */
const figures = pageData("season-data") || { partnerships: [], meetings: [], chances: [], fewSessions: 0 };
export const partnerships = figures.partnerships;
export const fewSessions = figures.fewSessions;
/** `chances[row][column]`, for an earlier column: how sure it is, in percent, that the row is the stronger. */
export const chances = figures.chances;

/** `meetings[row].get(column)` is the row's view of their boards against each other. @type {Map<number, Meeting>[]} */
export const meetings = partnerships.map(() => new Map());
for (const [row, column, boards, percent, error, over] of figures.meetings) {
  meetings[row].set(column, { boards, percent, error, over });
  meetings[column].set(row, { boards, percent: 100 - percent, error, over: -over });
}

const visitor = findMe(partnerships.flatMap((pair) => pair.players), recallMe());
// The places of the visitor's own partnerships, if another page has been told who the visitor is.
export const myPlaces = partnerships.flatMap((pair, place) =>
  visitor && pair.players.some((player) => player.id === visitor.id) ? [place] : [],
);
for (const place of myPlaces) all("#partnerships tbody tr")[place].classList.add("mine");

/** The page that lists the boards behind a square. @param {number} row @param {number} column */
export const boardsLink = (row, column) => `${partnerships[row].path}#against-${partnerships[column].key}`;

/** A choice that was made on this page before she left it and came Back. @param {string} name */
export const chosenBefore = (name) => (history.state || {})[name];
/** @param {string} name @param {unknown} value */
export const keepChoice = (name, value) => history.replaceState({ ...history.state, [name]: value }, "");

/**
 * The choice is kept here, and the select has autocomplete off: a browser that restored it would not say so.
 * @param {HTMLSelectElement} select @param {string} name @param {number} first
 */
export function offerPartnerships(select, name, first) {
  select.append(...partnerships.map((pair, place) => new Option(pair.name, String(place))));
  const before = partnerships.findIndex((pair) => pair.key === chosenBefore(name));
  select.selectedIndex = before < 0 ? first : before;
  select.addEventListener("change", () => keepChoice(name, partnerships[select.selectedIndex].key));
}

/** @param {number} number @param {string} noun */
export const countOf = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
/** @param {number} value */
export const asPercent = (value) => `${value.toFixed(1)}%`;
/** @param {number} value */
export const asPoints = (value) => (value > 0 ? "+" : value < 0 ? "−" : "") + Math.abs(value).toFixed(1);
