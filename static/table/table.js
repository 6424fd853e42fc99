// The card table: a layer over the page, showing whatever a `#play-`, `#odds-` or `#leads-` address asks for.
// event/play-loader.js loads this script when it first meets such an address.

import { attribute, button, fill, make, targetOf } from "../base/dom.js";
import { openLayer } from "../base/layer.js";
import { SEATS, sameSide, sideName, splitCards } from "./cards.js";
import { contractChooser } from "./choosers.js";
import { contractText, readAddress, writeAddress } from "./contract.js";
import { ignoreSecondTaps } from "./double-tap.js";
import { dealtFelt } from "./felt.js";
import { fieldContracts } from "./field.js";
import { LeadsView } from "./leads-view.js";
import { OddsView } from "./odds-view.js";
import { PlayView } from "./play-view.js";
import { costList } from "./review.js";
import { dealOf } from "./rules.js";
import { Sitting } from "./sitting.js";
import { Solver } from "./solver.js";

/** @typedef {import("./contract.js").Contract} Contract */
/** @typedef {import("../event/page.js").Board} Board */
/**
 * What an address does not say. It is kept in the browser's history, so it survives a reload but is not shared.
 * All but the first two are the `data-` attributes of the link that she followed.
 * @typedef {object} Visit
 * @property {boolean} [fromPage] whether going back leads to this page
 * @property {import("./double-tap.js").Tap} [tap] on the link
 * @property {string} [line] a recorded play
 * @property {string} [claimed] declarer's tricks, if that ended with a claim
 * @property {string} [seat] hers, to draw at the bottom
 * @property {string} [lead] the one that she asks about, if the address has none
 */

const SOUTH = 2;
/** For a board with no contract and no par. @type {Contract} */
const LAST_RESORT = { level: 1, strain: "NT", doubled: "", declarer: SOUTH };
/** @type {Record<string, string>} */
const VULNERABLE = { None: "Nobody", NS: "N-S", EW: "E-W", All: "Both" };

// Four hands need this many rem. It is measured, because a media query misses some ways of enlarging text.
const WIDTH_FOR_FOUR_HANDS = 16.4;
// The same width, which tells of a change in the browser's text size: that brings no `resize`.
const NARROW = matchMedia("(max-width: 17.4em)");

function textIsLarge() {
  const root = document.documentElement;
  return root.clientWidth < WIDTH_FOR_FOUR_HANDS * parseFloat(getComputedStyle(root).fontSize);
}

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
    /** @type {{stop: () => void} | null} */
    this.view = null;
    this.heading = make("h1", { id: "table-heading", tabindex: "-1" });
    this.body = make("div", { onclick: (event) => this.swapView(/** @type {MouseEvent} */ (event)) });

    const wanted = readAddress(this.address);
    this.key = wanted ? wanted.key : "";
    /** @type {Board} */
    this.board = boards[this.key];
    const back = button(["← ", make("span", {}, "Back")], () => this.leave());
    const panel = make("div", { id: "card-table", "aria-labelledby": this.heading.id }, make("header", {}, back, this.heading), this.body);
    ignoreSecondTaps(panel, visit.tap);
    document.documentElement.classList.add("at-table");
    this.closeLayer = openLayer(panel, () => this.leave());
    this.fitText = () => panel.classList.toggle("large-text", textIsLarge());
    this.fitText();
    addEventListener("resize", this.fitText);
    NARROW.addListener(this.fitText);
    this.showAddress();
  }

  /**
   * The list of one side's cards that cost a trick in the play that an address holds. A later call drops this one.
   * @param {string} seat either of the side's
   * @param {Board} board
   * @param {string} address
   * @param {number | undefined} claimed declarer's tricks, if the play ended with a claim
   * @param {Parameters<typeof costList>[2]} seeWhy
   */
  static async costListFor(seat, board, address, claimed, seeWhy) {
    const wanted = readAddress(address);
    if (!wanted || !wanted.contract) return null;
    if (reviewer) reviewer.close();
    const solver = (reviewer = new Solver());
    const account = {
      key: wanted.key,
      game: { hands: dealOf(board.hands || {}), contract: wanted.contract },
      line: wanted.line,
      claimed: claimed === undefined ? null : claimed,
      judged: (/** @type {number} */ by) => sameSide(by, SEATS.indexOf(seat)),
      none: "None of your side’s cards cost a trick, even with all four hands in view.",
    };
    try {
      return (await costList(solver, account, seeWhy)).list;
    } finally {
      solver.close();
    }
  }

  close() {
    if (this.view) this.view.stop();
    this.solver.close();
    removeEventListener("resize", this.fitText);
    NARROW.removeListener(this.fitText);
    document.documentElement.classList.remove("at-table");
    this.closeLayer();
  }

  /** @private */
  get hands() {
    return dealOf(this.board.hands || {});
  }

  /** The seat to draw nearest to her. @private */
  get bottom() {
    return this.visit.seat ? SEATS.indexOf(this.visit.seat) : SOUTH;
  }

  /** @private */
  showAddress() {
    const wanted = readAddress(this.address);
    if (!wanted) return this.refuse("This address is not a contract that can be played. It may have been cut short.");
    if (!this.board || !this.board.hands) return this.refuse("This page does not have the hands of that board.");
    const field = fieldContracts(this.key);
    const contract = wanted.contract || (field.length ? field[0].contract : LAST_RESORT);
    if (wanted.view !== "play") this.study(wanted.view, contract, field, wanted.line[0] || this.visit.lead);
    else if (!wanted.contract) this.choose(contract);
    else {
      const view = this.play(contract, wanted.line, wanted.seat);
      if (wanted.trying && wanted.seat === null) view.askSeat();
    }
  }

  /** The chances and the leads of a board's contracts are one visit, which Back leaves. @private @param {MouseEvent} event */
  swapView(event) {
    const link = targetOf(event, "a.swap");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (this.view) this.view.stop();
    this.visit = { fromPage: this.visit.fromPage, seat: this.visit.seat };
    this.replaceAddress(attribute(link, "href"));
    this.showAddress();
    this.heading.focus();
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

  /**
   * @private
   * @param {string} name `odds` or `leads`
   * @param {Contract} contract
   * @param {import("./field.js").FieldContract[]} field
   * @param {string} [lead]
   */
  study(name, contract, field, lead) {
    const subject = { key: this.key, game: { hands: this.hands, contract }, field };
    const view = (this.view = name === "odds" ? new OddsView(subject) : new LeadsView(subject, lead));
    const tabs = [["odds", "Its chances"], ["leads", "Opening leads"], ["play", "Play it"]].map(([each, label]) => {
      const href = writeAddress(each, this.key, contract, lead ? [lead] : []);
      return make("a", { class: each !== "play" && "swap", href, "aria-current": each === name && "page", "data-seat": this.visit.seat }, label);
    });
    this.entitle(contractText(contract));
    fill(this.body, make("nav", { class: "tabs", "aria-label": "This contract" }, tabs), view.element);
  }

  /** @private @param {Contract} first @param {() => void} [cancel] */
  choose(first, cancel) {
    const chooser = contractChooser(first, (contract) => {
      this.visit = { fromPage: this.visit.fromPage, seat: this.visit.seat };
      this.play(contract, [], null).tray.focus();
      this.heading.scrollIntoView(false);
    });
    if (cancel) chooser.append(button("Cancel", cancel));
    this.entitle("Choose a contract");
    fill(this.body, make("div", { class: "choosing" }, dealtFelt(this.hands, this.bottom), chooser));
    this.heading.focus();
  }

  /** @private @param {Contract} contract @param {string[]} line @param {number | null} seat hers, to try it herself */
  play(contract, line, seat) {
    const { board, visit, key } = this;
    const sitting = new Sitting({ hands: this.hands, contract }, line, splitCards(visit.line || ""));
    const faultText = `Card ${sitting.played + 1} of this address cannot be played, so the play stops before it.`;
    const fault = sitting.played < line.length && make("p", { class: "notice" }, faultText);
    if (seat !== null) sitting.sit(seat);
    const show = () => {
      this.entitle(contractText(contract));
      fill(this.body, view.element);
      view.update();
    };
    const view = (this.view = new PlayView(sitting, {
      solver: this.solver,
      key,
      vulnerable: ["Both", sideName(contract.declarer)].includes(VULNERABLE[board.vulnerable]),
      bottom: sitting.seat !== null ? sitting.seat : this.bottom,
      own: visit.seat ? this.bottom : null,
      claimed: visit.claimed ? Number(visit.claimed) : null,
      moved: () => {
        if (fault) fault.remove();
        this.replaceAddress(writeAddress("play", key, contract, sitting.position.line, sitting.seat));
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
    if (fault) this.body.prepend(fault);
    return view;
  }

  /** Moves replace the address rather than add to the history, so that Back leaves the table. @private @param {string} address */
  replaceAddress(address) {
    try {
      history.replaceState({ ...history.state, table: this.visit }, "", address);
      this.address = location.hash;
    } catch {
      // Safari allows 100 changes in 30 seconds. The next card will bring the address up to date.
    }
  }
}

document.dispatchEvent(new CustomEvent("table-loaded", { detail: CardTable }));
