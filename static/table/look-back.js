// Beside the table: what cost a trick in the recorded play, and in a line of her own once it is complete.

import { add, button, fill, make } from "../base/dom.js";
import { sameSide, sideName } from "./cards.js";
import { costList } from "./review.js";

/** @typedef {import("./review.js").Account & {heading: string}} Account */
/** @typedef {import("./best-play.js").CostlyCard} CostlyCard */

/** One account on the screen. It is left alone while it stays true, since a finger may be on its button. */
class Part {
  constructor() {
    this.element = make("div");
    /** @type {Account | null} */
    this.account = null;
    /** @type {CostlyCard[] | null} once it is judged */
    this.costly = null;
  }

  /** @param {Account | null} account */
  set(account) {
    /** @param {Account | null} each */
    const identity = (each) => each && each.heading + each.line.join("");
    if (identity(account) === identity(this.account)) return;
    this.account = account;
    this.costly = null;
    fill(this.element);
  }
}

export class LookBack {
  /**
   * @param {import("./sitting.js").Sitting} sitting
   * @param {import("./play-view.js").Surroundings} surroundings
   * @param {(change: () => void) => void} act makes a change, and brings the table into view
   */
  constructor(sitting, surroundings, act) {
    this.sitting = sitting;
    this.surroundings = surroundings;
    this.act = act;
    /** A seat of the side whose real cards are judged. Another pair's are judged only if she asks. */
    this.side = surroundings.own;
    /** @type {Account | null} a line of her own that she is going over, after "See why" */
    this.kept = null;
    this.latest = new Part();
    this.recorded = new Part();
    this.offers = make("div", { class: "controls" });
    this.element = make("div", {}, this.offers, make("div", { class: "verdict" }, this.latest.element, this.recorded.element));
  }

  /** Take away what the latest change has made untrue. */
  draw() {
    const { sitting } = this;
    const { real, recorded, seat } = sitting;
    const open = seat === null;
    const complete = open ? sitting.line.length === 52 && !sitting.onRecord : sitting.finished;
    this.latest.set(complete ? this.latestAccount() : null);
    this.recorded.set(!open ? null : recorded === real ? this.realAccount() : this.kept);

    /** @param {string} label @param {string[]} line @param {number} played */
    const goOver = (label, line, played) => button(label, () => this.act(() => sitting.goOver(line, played)));
    /** @param {number} side */
    const check = (side) => button(`What cost ${sideName(side)} a trick?`, () => this.act(() => (this.side = side)));
    const [strayed, atRealTable] = [recorded.length > 0 && !sitting.onRecord, real.length > 0 && recorded === real];
    const unchecked = [0, 1].filter((side) => this.side === null || !sameSide(side, this.side));
    fill(this.offers);
    if (!open) return;
    if (strayed) add(this.offers, goOver(atRealTable ? "Back to the real play" : "Back to your play", recorded, sitting.shared));
    if (real.length && !atRealTable) add(this.offers, goOver("Back to the real play", real, 1));
    if (atRealTable && this.surroundings.own === null) add(this.offers, unchecked.map(check));
  }

  /**
   * Fill in the lists, and give the costly cards of the line that is on the table, if it has been judged.
   * @param {() => boolean} wanted
   */
  async judge(wanted) {
    for (const part of [this.latest, this.recorded]) {
      const { account } = part;
      if (!account || part.costly) continue;
      /** @param {number} index */
      const goBefore = (index) => {
        if (account.line !== this.sitting.real) this.kept = account;
        this.sitting.goOver(account.line, index);
      };
      const { costly, list } = await costList(this.surroundings.solver, account, (label, index) =>
        button(label, () => this.act(() => goBefore(index))),
      );
      if (!wanted()) return null;
      part.costly = costly;
      fill(part.element, make("h2", {}, account.heading), list);
    }
    return (this.sitting.onRecord ? this.recorded : this.latest).costly;
  }

  /** @private @returns {Account | null} */
  realAccount() {
    const { side, sitting } = this;
    const { key, own, claimed } = this.surroundings;
    if (side === null || !sitting.real.length) return null;
    const whose = own === null ? sideName(side) : "your side";
    return {
      key,
      game: sitting.game,
      line: sitting.real,
      claimed,
      judged: (seat) => sameSide(seat, side),
      heading: `What cost ${whose} a trick at the table`,
      none: `None of ${whose}’s cards cost a trick, even with all four hands in view.`,
    };
  }

  /** @private @returns {Account} */
  latestAccount() {
    const { game, line, seat, shared } = this.sitting;
    const account = { key: this.surroundings.key, game, line, claimed: null };
    if (seat !== null) {
      const hers = [0, 1, 2, 3].filter((each) => this.sitting.plays(each));
      const judged = (/** @type {number} */ by) => hers.includes(by);
      return { ...account, judged, heading: "What cost you a trick", none: "None of your cards cost a trick." };
    }
    if (!shared) return { ...account, judged: () => true, heading: "What cost a trick", none: "No card cost a trick." };
    const heading = `Played afresh from trick ${Math.floor(shared / 4) + 1}`;
    return { ...account, judged: (_, index) => index >= shared, heading, none: "These new cards were all best play." };
  }
}
