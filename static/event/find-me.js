// Find me: the visitor's own result first, and her row marked everywhere.

import { all, button, fill, make, one } from "../base/dom.js";
import { findMe, nameMatches, recallMe, rememberMe } from "../base/people.js";
import { markMine } from "./marks.js";
import { data, figuresOf, playerNames } from "./page.js";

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
  const typed = findInput.value;
  const exact = people.filter(({ name }) => nameMatches(name, typed));
  // Her first name may be misspelt in the club's records, or her surname changed.
  const words = typed.split(" ").filter((word) => word.length > 2);
  const matches = exact.length ? exact : people.filter(({ name }) => words.some((word) => nameMatches(name, word)));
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
  else if (exact.length) status = "Choose your name:";
  else if (typed.trim()) status = "Nobody of that name played in this game.";
  if (!exact.length && matches.length) status = "No name is just like that. Is one of these yours?";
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
      [person.entry.ranked, person.entry.award].map((words) => words && make("p", {}, words)),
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
  markMine(person ? person.entry : undefined);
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
