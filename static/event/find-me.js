// Find me: the visitor's own result first, and her row marked everywhere.

import { all, button, fill, make, maybe, one } from "../base/dom.js";
import { findMe, nameMatches, recallMe, rememberMe } from "../base/people.js";
import { data, figuresOf, linesOf, playerNames, SIDE_NAMES } from "./page.js";

/** @import { Person } from "../base/people.js" */
/** @import { Entry, Player } from "./page.js" */
/** @typedef {Person & {player: Player, entry: Entry}} Entrant */

const MATCHES_SHOWN = 8;
const findBox = one("#find-me");
/** @type {HTMLInputElement} */
const findInput = one("#find-name");
const people = data.entries.flatMap((entry) =>
  entry.players
    .filter((player) => player.findable)
    .map((player) => ({ id: player.id, name: player.name, player, entry })),
);

/** @param {Entrant} entrant */
function partnersText({ entry, player }) {
  const partners = entry.players.filter((other) => other !== player);
  return [partners.length && `with ${playerNames(partners)}`, entry.title].filter(Boolean).join(" · ");
}

function listMatches() {
  const matches = people.filter((person) => nameMatches(person.name, findInput.value));
  const choices = matches.slice(0, MATCHES_SHOWN).map((person) => {
    const label = [person.name, " ", make("span", { class: "muted" }, partnersText(person))];
    return make(
      "li",
      {},
      button(label, () => choose(person)),
    );
  });
  fill(one("#find-matches"), choices);
  let status = "";
  if (matches.length > MATCHES_SHOWN) status = `${matches.length} names match. Type a little more.`;
  else if (matches.length) status = "Choose your name:";
  else if (findInput.value.trim()) status = "Nobody of that name played in this game.";
  one("#find-status").textContent = status;
}

/** @param {Entrant | null} person */
function choose(person) {
  rememberMe(person);
  findInput.value = "";
  listMatches();
  showMe(person, person);
  (person ? one("#me") : findInput).focus();
}

/**
 * @param {Person | null} me who is remembered
 * @param {Entrant | null} [person] the same in this game, if she played
 */
function showMe(me, person) {
  const forget = button("Forget me", () => choose(null), "quiet");
  const parts = [];
  if (person) {
    parts.push(
      make("h2", {}, person.name),
      make("p", { class: "muted" }, partnersText(person)),
      figuresOf(person.entry),
      person.entry.award && make("p", {}, person.entry.award),
      make(
        "div",
        { class: "actions" },
        make("a", { class: "button primary", href: `#pair-${person.entry.id}` }, "My scorecard"),
        forget,
      ),
    );
  } else if (me) {
    parts.push(make("p", {}, `${me.name} did not play in this game. `, forget));
  }
  fill(one("#me"), parts);
  one("form", findBox).hidden = Boolean(person);
  findBox.classList.toggle("found", Boolean(person));
  markRows(person && person.entry);
}

/** @param {Entry | null} [entry] */
function markRows(entry) {
  for (const element of all(".mine")) element.classList.remove("mine");
  for (const element of all(".my-result")) element.remove();
  if (!entry) return;
  /** @type {Element[]} */
  const marked = all("#ACBLmerge tr[data-entry]").filter((row) => row.dataset.entry === entry.id);
  for (const { board, result, cell, link, side, score, points, percent } of linesOf(entry)) {
    marked.push(result, cell, link, ...all(".board-links").filter((nav) => maybe(`[href="#${board.id}"]`, nav)));
    const earned = percent || (points && `${points} ${data.pointsHeading}`);
    const text = [`You, ${SIDE_NAMES[side]}: `, make("b", {}, [score, earned].filter(Boolean).join(" for "))];
    one("header", board).append(make("p", { class: "my-result" }, text));
  }
  for (const element of marked) element.classList.add("mine");
}

function recall() {
  const me = recallMe();
  showMe(me, findMe(people, me));
}

findInput.addEventListener("input", listMatches);
one("form", findBox).addEventListener("submit", (event) => {
  event.preventDefault();
  const choices = all("#find-matches button");
  if (choices.length === 1) choices[0].click();
  else if (choices.length) choices[0].focus();
});
// She may have chosen or forgotten on another page, and come back to this one.
addEventListener("pageshow", (event) => event.persisted && recall());
recall();
