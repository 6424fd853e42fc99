// Who is stronger: the confidence that one partnership is truly better than another.

import { all, attribute, fill, make, one } from "../base/dom.js";
import { chances, fewSessions, offerPartnerships, partnerships } from "./data.js";

/** @param {number[]} places of the two partnerships */
function weighUp(places) {
  const [column, row] = places.sort((a, b) => a - b);
  if (row === column) return [make("p", {}, "Choose two different partnerships.")];
  const chance = chances[row][column];
  if (chance === null) {
    return [make("p", { class: "season-verdict" }, "It is too soon to say: they need more sessions in the same games first.")];
  }
  const [higher, lower] = (chance > 50 ? [row, column] : [column, row]).map((place) => partnerships[place]);
  const averages =
    higher.rating && lower.rating
      ? `Allowing for the games that they play in, they are rated ${higher.rating} and ${lower.rating}.`
      : `They average ${higher.average} and ${lower.average}.`;
  const sure = Math.max(chance, 100 - chance);
  const reading = sure >= 95 ? "That is convincing." : sure >= 80 ? "That is likely, but not proven." : "That is too close to call.";
  const early = Math.min(higher.sessions, lower.sessions) < fewSessions;
  return [
    make(
      "p",
      { class: "season-verdict" },
      "We can be ",
      make("b", {}, `${sure > 99 ? "over 99" : sure}%`),
      ` sure that ${higher.name} are stronger than ${lower.name}.`,
    ),
    make("p", {}, `${averages} ${early ? "With so few sessions, take this as a rough guess." : reading}`),
  ];
}

/** @param {HTMLElement} contest */
function setUpContest(contest) {
  /** @type {HTMLSelectElement[]} */
  const selects = all("select", contest);
  function show() {
    fill(one("[role=status]", contest), weighUp(selects.map((select) => Number(select.value))));
  }
  selects.forEach((select, side) => offerPartnerships(select, `stronger${side}`, Number(attribute(select, "data-start"))));
  contest.addEventListener("change", show);
  addEventListener("pageshow", show);
  one(".season-choices", contest).hidden = false;
  show();
}

all(".season-contest").forEach(setUpContest);
