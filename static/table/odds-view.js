// Was it a good contract? Its chances on declarer's and dummy's cards, beside those of the field's other contracts.

import { fill, make } from "../base/dom.js";
import { sameSide, seatAfter, sideName, spoken } from "./cards.js";
import { chanceWords, luckWords, marginOf, percentOf } from "./chances.js";
import { contractText, writeAddress } from "./contract.js";
import { holding } from "./felt.js";
import { sameContract } from "./field.js";
import { layoutForDeclarer } from "./layouts.js";
import { survey } from "./solver-pool.js";
import { Study, gauge, progressWords } from "./study.js";

/** @typedef {import("./field.js").FieldContract} FieldContract */
/** @typedef {import("./solver-pool.js").Survey<boolean>} Survey */

const LAYOUTS = 400;
const MOST_CONTRACTS = 8;
/** @type {Record<string, number>} */
const GAME_LEVELS = { NT: 3, S: 4, H: 4, D: 5, C: 5 };

const METHOD =
  "Declarer’s and dummy’s cards stay as they were, and the other 26 are dealt at random, the same way for everyone. " +
  "Each layout is still played double dummy: declarer never misguesses, and the defenders always find the best lead. " +
  "The bidding is not taken into account.";
const GUIDE = "As a guide, a game or small slam is worth bidding at about 50%, and a grand slam at about 67%.";

/** @type {Map<string, Survey>} finished ones by address, so that going from one contract to another repeats no work */
const surveys = new Map();

/** @param {FieldContract} played */
function fieldWords({ tables, made }) {
  if (tables < 2) return tables ? `One table played it, and ${made ? "made it" : "went down"}.` : "";
  const makers = made === tables ? (tables === 2 ? "both" : "all") : made || (tables === 2 ? "neither" : "none");
  return `${tables} tables played it, and ${makers} made it.`;
}

export class OddsView extends Study {
  /** @param {import("./study.js").Subject} subject */
  constructor(subject) {
    super(subject);
    const { hands, contract } = subject.game;
    const own = subject.field.find((each) => sameContract(each.contract, contract));
    /** @type {FieldContract} */
    this.own = { tables: 0, made: 0, leads: [], ...own, contract: { ...contract, doubled: "" } };
    const others = subject.field.filter((each) => each !== own).slice(0, MOST_CONTRACTS - 1);
    // Her side's first, and otherwise in the field's order, so that the rows keep their places from view to view.
    const listed = subject.field.flatMap((each) => (each === own ? [this.own] : others.includes(each) ? [each] : []));
    if (!own) listed.unshift(this.own);
    const isOurs = (/** @type {FieldContract} */ each) => sameSide(each.contract.declarer, contract.declarer);
    this.rows = [...listed.filter(isOurs), ...listed.filter((each) => !isOurs(each))].map((played) => ({
      played,
      chance: make("td", { class: "chance" }, "…"),
    }));

    this.answer = make("section", { class: "answer", "data-layouts": "0", "data-makes": "0" });
    this.luck = make("p", {}, fieldWords(this.own));
    const dummy = seatAfter(contract.declarer, 2);
    const pair = [holding(contract.declarer, hands[contract.declarer], "declarer"), holding(dummy, hands[dummy], "dummy")];
    const guide = contract.level >= GAME_LEVELS[contract.strain] && make("p", { class: "muted" }, GUIDE);
    fill(
      this.element,
      make("div", {}, make("div", { class: "known" }, pair), this.answer, this.luck, this.announcer),
      make("div", {}, this.rows.length > 1 && this.comparison(), guide, make("p", { class: "muted" }, METHOD)),
    );
    this.drawAnswer({ results: [], givenUp: 0, finished: false });
    this.run(() => this.work());
  }

  /** @private */
  comparison() {
    const { key, field } = this.subject;
    const atTables = field.some(({ tables }) => tables > 0);
    const rows = this.rows.map(({ played, chance }) => {
      const { contract, tables, made } = played;
      const href = writeAddress("odds", key, contract);
      const text = contractText(contract, sideName(contract.declarer));
      const name = played === this.own ? text : make("a", { href, class: "swap" }, text);
      const record = atTables && make("td", { class: "number" }, tables ? `${made} of ${tables}` : spoken("–", "not played"));
      return make("tr", { class: played === this.own && "chosen" }, make("th", { scope: "row" }, name), chance, record);
    });
    const headings = [make("th", {}, "Contract"), make("th", {}, "Chance"), atTables && make("th", { class: "number" }, "Made it")];
    return [
      make("h2", {}, atTables ? "The field’s contracts" : "Beside par"),
      make("table", { class: "contracts" }, make("thead", {}, make("tr", {}, headings)), make("tbody", {}, rows)),
    ];
  }

  /** @private */
  async work() {
    const { key, game } = this.subject;
    const isOwn = (/** @type {{played: FieldContract}} */ { played }) => played === this.own;
    for (const row of [...this.rows.filter(isOwn), ...this.rows.filter((each) => !isOwn(each))]) {
      const { contract } = row.played;
      const address = writeAddress("odds", key, contract);
      /** @param {Survey} found */
      const draw = (found) => {
        const [makes, layouts] = [found.results.filter(Boolean).length, found.results.length];
        const figure = [make("b", {}, `${percentOf(makes, layouts)}%`), " ", make("small", {}, `±\u00a0${marginOf(makes, layouts)}`)];
        if (found.finished && layouts < LAYOUTS) fill(row.chance, "too hard");
        else if (layouts) fill(row.chance, figure, gauge(makes / layouts));
        if (isOwn(row)) this.drawAnswer(found);
      };
      /** @param {number} index */
      const solve = (index) => this.pool.makes({ contract, hands: layoutForDeclarer(game.hands, contract.declarer, index) });
      const found = surveys.get(address) || (await survey(LAYOUTS, solve, (sofar) => this.due(sofar) && draw(sofar)));
      surveys.set(address, found);
      if (found.results.length < LAYOUTS) this.stop(); // the workers still have more of its hard layouts
      draw(found);
      if (isOwn(row)) await this.conclude(found);
    }
  }

  /** @private @param {Survey} found */
  drawAnswer(found) {
    const [makes, layouts] = [found.results.filter(Boolean).length, found.results.length];
    Object.assign(this.answer.dataset, { layouts, makes });
    this.answer.setAttribute("aria-busy", String(!found.finished));
    const complete = layouts === LAYOUTS;
    const margin = complete && makes % layouts === 0 ? "" : `, give or take ${marginOf(makes, layouts)}`;
    const figure = layouts ? [make("b", {}, `${percentOf(makes, layouts)}%`), ` chance${margin}`] : !found.finished && make("b", {}, "…");
    fill(
      this.answer,
      make("p", { class: "figure" }, figure),
      make("p", { class: "in-words" }, complete && `With best play all round, it ${chanceWords(makes / layouts)}.`),
      make("p", { class: "muted" }, progressWords(found, LAYOUTS, "the defenders’ cards")),
    );
  }

  /** @private @param {Survey} found */
  async conclude({ results }) {
    const real = await this.pool.makes(this.subject.game);
    const share = results.length === LAYOUTS ? results.filter(Boolean).length / LAYOUTS : 0.5;
    fill(this.luck, fieldWords(this.own), " ", real !== null && luckWords(real, share));
    fill(this.announcer, Array.from(this.answer.children, (part) => `${part.textContent} `));
  }
}
