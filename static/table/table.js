// The card table: a layer over the page, showing whatever a `#play-` address asks for.
// event/play-loader.js loads this script when it first meets such an address.

import { button, fill, make } from "../base/dom.js";
import { openLayer } from "../base/layer.js";
import { costlyCards } from "./best-play.js";
import { SEATS, sameSide, sideName, splitCards } from "./cards.js";
import { contractChooser } from "./choosers.js";
import { contractText, readAddress, writeAddress } from "./contract.js";
import { PlayView } from "./play-view.js";
import { costList } from "./review.js";
import { dealOf } from "./rules.js";
import { Sitting } from "./sitting.js";
import { Solver } from "./solver.js";

/** @typedef {import("./contract.js").Contract} Contract */
/** @typedef {import("../event/page.js").Board} Board */
/**
 * What an address does not say. It is kept in the browser's history, so it survives a reload but is not shared.
 * @typedef {object} Visit
 * @property {boolean} [fromPage] whether going back leads to this page
 * @property {string} [line] a recorded play, from the link's `data-line`
 * @property {string} [seat] to draw at the bottom, from the link's `data-seat`
 * @property {number | null} [trying] her seat, while she tries it herself
 */

const SOUTH = 2;
/** @type {Contract} */
const FIRST_CHOICE = { level: 3, strain: "NT", doubled: "", declarer: SOUTH };
/** @type {Record<string, string>} */
const VULNERABLE = { None: "Nobody", NS: "N-S", EW: "E-W", All: "Both" };

/** @type {Solver | null} */
let reviewer = null;

export class CardTable {
  /** @param {Record<string, Board>} boards @param {Visit} visit */
  constructor(boards, visit) {
    /** @type {Visit} */
    this.visit = visit;
    this.address = location.hash;
    /** @type {Solver} */
    this.solver = new Solver();
    /** @type {PlayView | null} */
    this.view = null;
    this.heading = make("h1", { id: "table-heading", tabindex: "-1" });
    this.body = make("div");

    const wanted = readAddress(this.address);
    this.key = wanted ? wanted.key : "";
    /** @type {Board} */
    this.board = boards[this.key];
    const header = make("header", {}, button("← Back", () => this.leave()), this.heading);
    const panel = make("div", { id: "card-table", "aria-labelledby": this.heading.id }, header, this.body);
    document.documentElement.classList.add("at-table");
    this.closeLayer = openLayer(panel, () => this.leave());

    if (!wanted) this.refuse("This address is not a contract that can be played. It may have been cut short.");
    else if (!this.board || !this.board.hands) this.refuse("This page does not have the hands of that board.");
    else if (wanted.contract) this.play(wanted.contract, wanted.line);
    else this.choose(FIRST_CHOICE);
  }

  /**
   * The list of one side's cards that cost a trick in the play that an address holds. A later call drops this one.
   * @param {string} seat either of the side's
   * @param {Board} board
   * @param {string} address
   * @param {Parameters<typeof costList>[1]} seeWhy
   */
  static async costListFor(seat, board, address, seeWhy) {
    const wanted = readAddress(address);
    if (!wanted || !wanted.contract) return null;
    if (reviewer) reviewer.close();
    const solver = (reviewer = new Solver());
    const game = { hands: dealOf(board.hands || {}), contract: wanted.contract };
    try {
      const costly = await costlyCards(solver, game, wanted.line, (by) => sameSide(by, SEATS.indexOf(seat)));
      return costList(costly, seeWhy, "None of your side’s cards cost a trick, even with all four hands in view.");
    } finally {
      solver.close();
    }
  }

  close() {
    if (this.view) this.view.stop();
    this.solver.close();
    document.documentElement.classList.remove("at-table");
    this.closeLayer();
  }

  /** @private */
  leave() {
    if (this.visit.fromPage) history.back();
    else location.replace(this.board ? `#board_results${this.key}` : "#content");
  }

  /** @private @param {string} reason */
  refuse(reason) {
    fill(this.heading, "Nothing to play");
    fill(this.body, make("p", { class: "notice" }, reason));
  }

  /** @private @param {import("../base/dom.js").Child} title */
  entitle(title) {
    const { number, vulnerable } = this.board;
    fill(this.heading, title, " ", make("small", {}, `Board ${number} · ${VULNERABLE[vulnerable]} vulnerable`));
  }

  /** @private @param {Contract} first @param {() => void} [cancel] */
  choose(first, cancel) {
    const chooser = contractChooser(first, (contract) => {
      this.visit = { fromPage: this.visit.fromPage, seat: this.visit.seat };
      this.play(contract, []).tray.focus();
    });
    if (cancel) chooser.append(button("Cancel", cancel));
    this.entitle("Choose a contract");
    fill(this.body, chooser);
    this.heading.focus();
  }

  /** @private @param {Contract} contract @param {string[]} line */
  play(contract, line) {
    const { board, visit } = this;
    const sitting = new Sitting({ hands: dealOf(board.hands || {}), contract }, line, splitCards(visit.line || ""));
    if (typeof visit.trying === "number") sitting.seat = visit.trying;
    const faultText = `Card ${sitting.played + 1} of this address cannot be played, so the play stops before it.`;
    const fault = make("p", { class: "notice" }, faultText);
    const show = () => {
      this.entitle(contractText(contract));
      fill(this.body, view.element);
      view.update();
    };
    const view = (this.view = new PlayView(sitting, {
      solver: this.solver,
      vulnerable: ["Both", sideName(contract.declarer)].includes(VULNERABLE[board.vulnerable]),
      bottom: sitting.seat !== null ? sitting.seat : visit.seat ? SEATS.indexOf(visit.seat) : SOUTH,
      own: visit.seat ? SEATS.indexOf(visit.seat) : null,
      moved: () => {
        fault.remove();
        this.keepAddress(sitting);
      },
      changeContract: () => {
        view.stop();
        this.choose(contract, () => {
          show();
          view.tray.focus();
        });
      },
    }));
    show();
    if (sitting.played < line.length) this.body.prepend(fault);
    return view;
  }

  /**
   * Cards replace the address rather than add to the history, so that Back leaves the table.
   * @private
   * @param {Sitting} sitting
   */
  keepAddress({ game, position, seat }) {
    const table = { ...this.visit, trying: seat };
    try {
      history.replaceState({ ...history.state, table }, "", writeAddress(this.key, game.contract, position.line));
      this.address = location.hash;
    } catch {
      // Safari allows 100 changes in 30 seconds. The next card will bring the address up to date.
    }
  }
}

document.dispatchEvent(new CustomEvent("table-loaded", { detail: CardTable }));
