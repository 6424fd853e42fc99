// A contract on the table: draws the sitting, takes her moves, and plays the computer's.

import { button, fill, make, one } from "../base/dom.js";
import { bestResult, naturalCard } from "./best-play.js";
import { seatChooser } from "./choosers.js";
import { finalScore, howItWent, lastCard, theClaim, whoWon, whoseTurn } from "./commentary.js";
import { resultWords, writeAddress } from "./contract.js";
import { drawFelt } from "./felt.js";
import { LookBack } from "./look-back.js";
import { trickList } from "./review.js";
import { sendButton } from "./send.js";
import { SolverRefused } from "./solver-worker.js";
import { Tray } from "./tray.js";

/**
 * @typedef {object} Surroundings
 * @property {import("./solver.js").Solver} solver
 * @property {string} key the board's
 * @property {boolean} vulnerable declarer's side
 * @property {number} bottom the seat drawn nearest to her while all hands are open
 * @property {number | null} own a seat of her side, if the recorded play is from her own table
 * @property {number | null} claimed declarer's tricks, if the recorded play ended with a claim
 * @property {() => void} moved called after every change
 * @property {() => void} changeContract
 */

// How long the computer waits before its card. A finished trick stays longer, to be read.
const CARD_MS = 900;
const TRICK_MS = 1700;

const KEY =
  "Under each card is the result if both sides then play their best: = makes, +1 an overtrick, −1 down one. " +
  "Dark green marks the best cards for the side that is to play.";
const NO_SOLVER = "This browser will not run the solver. You can still play the cards.";

/** @param {HTMLElement} control @param {boolean} enabled not `disabled`, which would drop the keyboard's focus */
const enable = (control, enabled) => control.setAttribute("aria-disabled", String(!enabled));

export class PlayView {
  /** @param {import("./sitting.js").Sitting} sitting @param {Surroundings} surroundings */
  constructor(sitting, surroundings) {
    this.sitting = sitting;
    this.surroundings = surroundings;
    this.bottom = surroundings.bottom;
    /** Whether "Show me" is playing every hand. */
    this.showing = false;
    /** Counts the changes, so that work begun before the latest can tell that it is not wanted. */
    this.changes = 0;

    this.felt = make("div", { class: "felt" });
    this.status = make("p", { class: "status" });
    this.announcer = make("p", { class: "visually-hidden", role: "status" });
    this.tray = new Tray((card) => this.act(() => sitting.play(card), card));
    this.undo = this.control("Undo", () => this.step(-1));
    this.redo = this.control("Redo", () => this.step(1));
    this.again = this.control("Start again", () => this.act(() => sitting.startAgain()));
    this.help = this.control("", () => (sitting.seat === null ? this.toggleShowing() : this.update({ hint: true })));
    this.mode = this.control("", () => (sitting.seat === null ? this.askSeat() : this.act(() => this.openHands())));
    this.help.className = "primary";
    this.lookBack = new LookBack(sitting, surroundings, (change) => {
      this.act(change);
      this.showTrick();
      this.tray.focus();
    });
    this.leadsLink = make("a", { class: "button" }, "Which leads are sound?");
    const oddsLink = make("a", { class: "button", href: this.addressOf("odds") }, "Is it a good contract?");
    this.more = make("div", { class: "controls" }, oddsLink, this.leadsLink, sendButton("Send this position"));
    this.key = make("p", { class: "muted" }, KEY);
    this.history = make("div");
    const change = button("Change contract", surroundings.changeContract);
    this.columns = make(
      "div",
      { class: "columns" },
      make(
        "div",
        { class: "at-play" },
        [this.felt, this.status, this.tray.element, this.announcer],
        make("div", { class: "controls moves" }, this.undo, this.redo, this.again, this.help),
        make("div", { class: "controls" }, this.mode, change),
      ),
      make("div", { class: "aside" }, this.lookBack.element, this.key, this.more, this.history),
    );
    this.element = make("div", {}, this.columns);
  }

  /** Stop the computer's play and the solver. */
  stop() {
    this.changes++;
    this.surroundings.solver.interrupt();
  }

  /**
   * Draw the position, then add what the solver has to say about it.
   * @param {{fresh?: string, hint?: boolean}} [how] the card just played; whether she asked to see the values
   */
  async update({ fresh = "", hint = false } = {}) {
    this.stop();
    const { changes, sitting } = this;
    const wanted = () => changes === this.changes;
    if (sitting.finished) this.showing = false;
    this.draw(fresh);
    this.surroundings.moved();
    try {
      if (!sitting.finished) await this.solve(wanted, fresh, hint);
      if (wanted()) await this.review(wanted, fresh);
    } catch (error) {
      if (!(error instanceof SolverRefused)) throw error;
      if (wanted()) this.doWithoutSolver();
    }
  }

  /** @private @param {string} view @param {string[]} [line] */
  addressOf(view, line) {
    return writeAddress(view, this.surroundings.key, this.sitting.game.contract, line);
  }

  /** @private @param {string} label @param {() => void} action */
  control(label, action) {
    const control = button(label, () => control.getAttribute("aria-disabled") === "true" || action());
    return control;
  }

  /**
   * Something that she did, which also ends "Show me".
   * @private
   * @param {() => unknown} change
   * @param {string} [fresh]
   */
  act(change, fresh) {
    this.showing = false;
    change();
    this.update({ fresh });
  }

  /** @private @param {-1 | 1} step */
  step(step) {
    const { sitting } = this;
    const played = Number(sitting.nearestTurn(step));
    this.act(() => sitting.goTo(played), step > 0 ? sitting.line[played - 1] : "");
  }

  /** @private */
  openHands() {
    this.sitting.seat = null;
    this.sitting.goTo(this.sitting.played);
  }

  /** @private */
  showTrick() {
    const trick = one(".trick", this.felt);
    if (trick.getBoundingClientRect().top < 0) one("#card-table").scrollTop = 0;
  }

  /** @private */
  toggleShowing() {
    this.showing = !this.showing;
    if (this.sitting.finished) this.sitting.startAgain();
    this.update();
    this.showTrick();
  }

  /** Ask from which seat she will try it herself. */
  askSeat() {
    const { sitting } = this;
    /** @param {() => unknown} change */
    const resume = (change) => {
      fill(this.element, this.columns);
      this.act(change);
      this.tray.focus();
    };
    /** @param {number} seat */
    const sit = (seat) => {
      sitting.sit((this.bottom = seat));
      sitting.startAgain();
    };
    this.stop();
    fill(this.element, seatChooser(sitting.game.contract, (seat) => resume(() => sit(seat)), () => resume(() => {})));
    one("button", this.element).focus();
  }

  /** @private @param {string} fresh */
  draw(fresh) {
    const { sitting } = this;
    const { position } = sitting;
    const open = sitting.seat === null;
    const hers = !sitting.finished && sitting.plays(position.turn);
    drawFelt(this.felt, sitting, this.bottom, fresh);
    if (sitting.finished) this.tray.show([], finalScore(sitting, this.surroundings.vulnerable));
    else this.tray.show(hers ? position.legal : []);
    this.say(fresh, open && hers ? "Working out each card…" : "", !open && !sitting.finished);

    enable(this.undo, sitting.nearestTurn(-1) !== null);
    enable(this.redo, sitting.nearestTurn(1) !== null);
    enable(this.again, position.line.join() !== sitting.start.join());
    enable(this.help, open || hers);
    fill(this.redo, sitting.onRecord ? "Next card" : "Redo");
    fill(this.help, !open ? "Hint" : this.showing ? "Pause" : "Show me");
    fill(this.mode, open ? "Try it yourself" : "Show all hands");
    this.leadsLink.href = this.addressOf("leads", position.line.slice(0, 1));
    this.key.hidden = !open || sitting.finished;
    this.element.classList.toggle("finished", sitting.finished);
    this.element.classList.toggle("no-values", !open);
    fill(this.history, trickList(position, []));
    this.lookBack.draw();
  }

  /**
   * Say whose turn it is. A screen reader also hears what has just happened.
   * @private
   * @param {string} fresh
   * @param {string} remark
   * @param {boolean} aloud false while there is more to come
   */
  say(fresh, remark, aloud) {
    const { sitting } = this;
    const [won, turn] = sitting.atClaim ? ["", theClaim(sitting, this.surroundings.claimed)] : [whoWon(sitting), whoseTurn(sitting)];
    fill(this.status, make("span", {}, won, make("b", {}, turn)), " ", make("span", {}, remark));
    // While "Show me" runs there is time to hear no more than the cards.
    const next = this.showing ? "" : [turn, sitting.finished && this.tray.element.textContent, remark];
    if (aloud) fill(this.announcer, fresh && lastCard(sitting), won, next && next.filter(Boolean).join(" "));
  }

  /**
   * Show the values if she may see them, and play if it is the computer's turn.
   * @private
   * @param {() => boolean} wanted
   * @param {string} fresh
   * @param {boolean} hint
   */
  async solve(wanted, fresh, hint) {
    const { sitting } = this;
    const { position } = sitting;
    const automatic = this.showing || !sitting.plays(position.turn);
    const pause = position.trick.cards.length || !fresh ? CARD_MS : TRICK_MS;
    const paced = automatic && new Promise((resolve) => setTimeout(resolve, pause));
    const values = await this.surroundings.solver.values(position);
    if (!wanted()) return;
    if (sitting.seat === null || hint) {
      this.element.classList.remove("no-values");
      this.key.hidden = false;
      this.tray.showValues(position, values);
      this.say(fresh, `With best play: ${resultWords(sitting.game.contract, bestResult(position, values))}.`, true);
    }
    if (!automatic) return;
    await paced;
    if (!wanted()) return;
    const card = naturalCard(position, values);
    sitting.play(card);
    this.update({ fresh: card });
  }

  /** @private @param {() => boolean} wanted @param {string} fresh */
  async review(wanted, fresh) {
    const { sitting } = this;
    const costly = await this.lookBack.judge(wanted);
    if (!costly || !wanted()) return;
    fill(this.history, trickList(sitting.position, costly));
    if (sitting.finished && !sitting.onRecord) this.say(fresh, howItWent(sitting, costly.length), true);
  }

  /** @private */
  doWithoutSolver() {
    this.showing = false;
    this.sitting.seat = null;
    this.draw("");
    this.say("", NO_SOLVER, true);
    this.key.hidden = true;
    this.element.classList.add("no-values");
    enable(this.help, false);
    enable(this.mode, false);
  }
}
