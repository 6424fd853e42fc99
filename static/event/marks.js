// Marking one entry's lines: the visitor's own, or those of the pair whose scorecard she came from.

import { all, make, maybe, one } from "../base/dom.js";
import { earnedOn, isTeammates, linesOf, SIDE_NAMES } from "./page.js";

/** @import { Entry } from "./page.js" */

/** @type {Entry | undefined} */
let mine;
/** @type {Entry | undefined} */
let followed;

function mark() {
  for (const element of all("#ACBLmerge .mine")) element.classList.remove("mine", "you");
  for (const element of all("#ACBLmerge .my-result")) element.remove();
  for (const row of all("#ACBLmerge tr[data-entry]")) row.classList.toggle("mine", !!mine && row.dataset.entry === mine.id);
  const entry = followed || mine;
  for (const line of entry ? linesOf(entry) : []) {
    const { board, result, cell, link, side } = line;
    for (const element of [result, cell, link]) element.classList.add("mine");
    const you = entry && entry === mine && !isTeammates(entry, line);
    cell.classList.toggle("you", Boolean(you));
    const who = you ? "You" : link.textContent.replace(/^\S+ /, "");
    const words = make("p", { class: "my-result" }, `${who}, ${SIDE_NAMES[side]}: `, make("b", {}, earnedOn(line)));
    one("header", board).insertBefore(words, maybe(".director-note", board));
  }
  if (entry !== mine) return;
  all(".group").forEach((group, index) => all(".board-links")[index].classList.toggle("mine", !!maybe(".mine", group)));
}

/** @param {Entry} [entry] the visitor's */
export function markMine(entry) {
  mine = entry;
  followed = undefined;
  mark();
}

/** @param {Entry} [entry] whose lines the travellers mark in place of the visitor's */
export function markBoards(entry) {
  if (entry === followed) return;
  followed = entry;
  mark();
}
