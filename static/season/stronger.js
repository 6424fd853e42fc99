// Who is stronger: the confidence that one average is truly above another.

import { all, attribute, fill, make, one } from "../base/dom.js";
import { fewSessions, offerPartnerships, partnerships } from "./data.js";

/** @import { Partnership } from "./data.js" */

/** The normal distribution below z >= 0, to within 1e-7 (Abramowitz and Stegun, 26.2.17). @param {number} z */
function normalBelow(z) {
  const t = 1 / (1 + 0.2316419 * z);
  const series = [1.330274429, -1.821255978, 1.781477937, -0.356563782, 0.31938153];
  return 1 - (series.reduce((sum, term) => (sum + term) * t, 0) * Math.exp((-z * z) / 2)) / Math.sqrt(2 * Math.PI);
}

/** @param {Partnership} first @param {Partnership} other */
function weighUp(first, other) {
  if (first === other) return [make("p", {}, "Choose two different partnerships.")];
  const [higher, lower] = first.mean >= other.mean ? [first, other] : [other, first];
  const averages = `They average ${higher.average} and ${lower.average}.`;
  const error = Math.hypot(higher.error || 0, lower.error || 0);
  if (higher.error === null || lower.error === null || error === 0) {
    return [make("p", { class: "season-verdict" }, "It is too soon to say: they need more sessions first.")];
  }
  const sure = Math.round(100 * normalBelow((higher.mean - lower.mean) / error));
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
    const [first, other] = selects.map((select) => partnerships[Number(select.value)]);
    fill(one("[role=status]", contest), weighUp(first, other));
  }
  selects.forEach((select, side) => offerPartnerships(select, `stronger${side}`, Number(attribute(select, "data-start"))));
  contest.addEventListener("change", show);
  addEventListener("pageshow", show);
  one(".season-choices", contest).hidden = false;
  show();
}

all(".season-contest").forEach(setUpContest);
