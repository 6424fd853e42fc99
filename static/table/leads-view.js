// Was it a sound lead? The 13 leads from the leader's hand alone, over layouts that fit the likely auction.

import { button, fill, make, press } from "../base/dom.js";
import { assumptionsFor, partnersLikelySuit } from "./assumptions.js";
import { SEAT_NAMES, SUITS, cardText, inSuit, seatAfter } from "./cards.js";
import { marginOf, percentOf } from "./chances.js";
import { counted, someTricks, strainText } from "./contract.js";
import { holding } from "./felt.js";
import { sameContract } from "./field.js";
import { dealerForLeader } from "./layouts.js";
import { LEAD_LAYOUTS, costOf, leadRecords, verdictOn } from "./lead-verdicts.js";
import { survey } from "./solver-pool.js";
import { Study, gauge, progressWords } from "./study.js";

/** @typedef {import("./lead-verdicts.js").LeadRecord} LeadRecord */
/** @typedef {import("./solver.js").Values} Values */
/** @typedef {import("./solver-pool.js").Survey<Values>} Survey */

const METHOD =
  "The other 39 cards are dealt at random to fit the assumed bidding, the same way for everyone. Each layout is still played " +
  "double dummy, with all four hands in view. That flatters the lead of an ace, and gives no credit for telling partner what you hold.";
const KEY =
  "Tricks are what the defenders take, on average. A poor lead is a quarter of a trick or more behind the best. " +
  "An unlucky one is sound, but cost a trick on the real deal.";

/** @type {Map<string, Survey>} finished ones, so that coming back repeats no work */
const surveys = new Map();

/** The lead that takes most tricks, and those that are too close to tell from it. @param {LeadRecord[]} leads */
const bestOf = (leads) => leads.filter(({ behind, error }) => behind <= error).sort((a, b) => a.behind - b.behind);

/** "♥10, ♥9 or ♣4". @param {LeadRecord[]} leads */
const named = (leads) =>
  leads.map(({ card }, index) => [index > 0 && (index < leads.length - 1 ? ", " : " or "), cardText(card)]);

/** @param {LeadRecord} lead @param {LeadRecord[]} leads @param {Values | null} real */
function verdictWords(lead, leads, real) {
  const verdict = verdictOn(lead, leads, LEAD_LAYOUTS, real);
  const best = bestOf(leads);
  const cost = real && costOf(real, lead.card);
  const title = { sound: "a sound lead", unlucky: "a sound lead, but unlucky", poor: "a poor lead, if the bidding was as assumed" };
  const gap = [`On average it takes ${lead.behind.toFixed(2)} ${lead.behind < 1 ? "of a trick" : "tricks"} less than `, cardText(best[0].card)];
  const beatsMost = verdict !== "poor" && lead.defeats > 0 && leads.every(({ defeats }) => defeats <= lead.defeats);
  const standing = best.includes(lead)
    ? "No lead does clearly better. "
    : [gap, beatsMost ? ", but no lead beats the contract more often. " : verdict === "poor" ? ". " : ", which is close. "];
  const luck = cost ? `As the cards lay, it cost ${someTricks(cost)}.` : real && "On the real deal it cost nothing.";
  return [make("p", { class: "in-words", "data-verdict": verdict }, cardText(lead.card), ` is ${title[verdict]}.`), make("p", {}, standing, luck)];
}

/** @param {LeadRecord[]} leads */
function bestWords(leads) {
  const best = bestOf(leads);
  const words = best.length > 6 ? "Many leads do about equally well." : ["Best over these layouts: ", named(best), "."];
  return make("p", { class: "in-words" }, words);
}

export class LeadsView extends Study {
  /** @param {import("./study.js").Subject} subject @param {string} [lead] the one that she asks about */
  constructor(subject, lead) {
    super(subject);
    const { hands, contract } = subject.game;
    this.leader = seatAfter(contract.declarer, 1);
    this.lead = lead;
    const played = subject.field.find((each) => sameContract(each.contract, contract));
    this.fieldLeads = played ? played.leads : [];
    this.answer = make("section", { class: "answer" });
    this.rows = make("tbody");
    this.errors = make("span");
    this.assumed = make("ul");

    // Partner's suit has five cards, so a long one of the leader's own cannot be it.
    const suits = ["", ...Array.from(SUITS).filter((suit) => suit !== contract.strain && inSuit(hands[this.leader], suit).length < 9)];
    const choices = suits.map((suit, index) =>
      button(suit ? strainText(suit) : "No", () => {
        press(choices, index);
        this.assume(suit);
      }),
    );
    const likely = partnersLikelySuit(subject.game);
    press(choices, suits.indexOf(likely));
    const headings = [
      make("th", {}, "Lead"),
      make("th", {}, "Tricks"),
      make("th", { class: "number" }, "Beats it"),
      make("th", {}, "Verdict"),
    ];
    const stranger = lead && !hands[this.leader].includes(lead) && `${SEAT_NAMES[this.leader]} did not hold the lead in this address.`;
    fill(
      this.element,
      make(
        "div",
        {},
        stranger && make("p", { class: "notice" }, stranger),
        make("div", { class: "known" }, holding(this.leader, hands[this.leader], "on lead")),
        [this.answer, this.announcer],
        make("h2", {}, "A guess at what the bidding showed"),
        this.assumed,
        make("fieldset", {}, make("legend", {}, "Did partner bid a suit?"), make("div", { class: "choices of-strain" }, choices)),
      ),
      make(
        "div",
        {},
        make("table", { class: "leads", "aria-label": "The 13 leads" }, make("thead", {}, make("tr", {}, headings)), this.rows),
        make("p", { class: "muted" }, KEY, " ", this.errors),
        make("p", { class: "muted" }, METHOD),
      ),
    );
    this.assume(likely);
  }

  /** Start again, on these assumptions. @private @param {string} partnersSuit */
  assume(partnersSuit) {
    const { key, game } = this.subject;
    const assumed = assumptionsFor(game, partnersSuit);
    fill(this.assumed, assumed.sentences.map((sentence) => make("li", {}, sentence)));
    this.stop();
    this.draw({ results: [], givenUp: 0, finished: false }, null);
    const question = [key, game.contract.strain, game.contract.declarer, partnersSuit].join();
    const deal = dealerForLeader(game.hands[this.leader], this.leader, assumed);
    /** @param {number} index */
    const solve = (index) => {
      const hands = deal(index);
      return hands && this.pool.leads({ ...game, hands });
    };
    this.run(async () => {
      const real = await this.pool.leads(game);
      const found = surveys.get(question) || (await survey(LEAD_LAYOUTS, solve, (sofar) => this.due(sofar) && this.draw(sofar, real)));
      surveys.set(question, found);
      this.draw(found, real);
      fill(this.announcer, Array.from(this.answer.children, (part) => `${part.textContent} `));
    });
  }

  /** @private @param {Survey} found @param {Values | null} real */
  draw(found, real) {
    const { hands, contract } = this.subject.game;
    const layouts = found.results.length;
    const leads = layouts ? leadRecords(found.results, contract.level) : [];
    const judged = layouts === LEAD_LAYOUTS;
    const asked = leads.find(({ card }) => card === this.lead);
    this.answer.dataset.layouts = String(layouts);
    this.answer.setAttribute("aria-busy", String(!found.finished));
    fill(
      this.answer,
      judged && (asked ? verdictWords(asked, leads, real) : bestWords(leads)),
      make("p", { class: "muted" }, progressWords(found, LEAD_LAYOUTS, "the three unseen hands")),
    );

    const rows = hands[this.leader].map((card) => {
      const lead = leads.find((each) => each.card === card);
      const verdict = lead && judged && verdictOn(lead, leads, layouts, real);
      const tables = this.fieldLeads.filter((each) => each === card).length;
      return make(
        "tr",
        { "data-lead": card, class: card === this.lead && "chosen" },
        make("th", { scope: "row" }, cardText(card), " ", tables && make("small", {}, counted(tables, "table"))),
        make("td", { class: "chance" }, lead ? [lead.tricks.toFixed(2), gauge(Math.max(1 - lead.behind, 0))] : !found.finished && "…"),
        make("td", { class: "number" }, lead && `${percentOf(lead.defeats, layouts)}%`),
        make("td", { class: verdict && `is-${verdict}` }, verdict),
      );
    });
    fill(this.rows, rows);
    const gapError = Math.max(...leads.map(({ error }) => error)).toFixed(2);
    const beatError = Math.max(...leads.map(({ defeats }) => marginOf(defeats, layouts)));
    fill(this.errors, layouts > 1 && `Differences under ${gapError} of a trick, or ${beatError}%, may be chance.`);
  }
}
