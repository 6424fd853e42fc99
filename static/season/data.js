// The season's figures, and how they are written. Only the front page has them.

import { all, pageData } from "../base/dom.js";
import { findMe, recallMe } from "../base/people.js";

/**
 * @typedef {object} Partnership
 * @property {string} name
 * @property {string} path
 * @property {import("../base/people.js").Person[]} players
 * @property {number} mean
 * @property {number | null} error
 * @property {string} average
 * @property {number} sessions
 */
/** @typedef {{boards: number, percent: number, error: number | null, over: number}} Meeting */

/** @type {{partnerships: Partnership[], meetings: number[][], fewSessions: number}} */
const figures = pageData("season-data") || { partnerships: [], meetings: [], fewSessions: 0 };
export const partnerships = figures.partnerships;
export const fewSessions = figures.fewSessions;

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

/** @param {HTMLSelectElement} select @param {number} chosen */
export function offerPartnerships(select, chosen) {
  select.append(...partnerships.map((pair, place) => new Option(pair.name, String(place))));
  select.selectedIndex = chosen;
}

/** @param {number} number @param {string} noun */
export const countOf = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
/** @param {number} value */
export const asPercent = (value) => `${value.toFixed(1)}%`;
/** @param {number} value */
export const asPoints = (value) => (value > 0 ? "+" : value < 0 ? "−" : "") + Math.abs(value).toFixed(1);
