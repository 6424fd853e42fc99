// A contract on the table: draws the sitting, takes her moves, and plays the computer's.

import { button, fill, make, one } from "../base/dom.js";
import { bestResult, costlyCards, naturalCard } from "./best-play.js";
import { sameSide } from "./cards.js";
import { seatChooser } from "./choosers.js";
import { finalScore, howItWent, lastCard, whoWon, whoseTurn } from "./commentary.js";
import { resultWords } from "./contract.js";
import { drawFelt } from "./felt.js";
import { costList, trickList } from "./review.js";
import { SolverRefused } from "./solver.js";
import { Tray } from "./tray.js";

/**
 * @typedef {object} Surroundings
 * @property {import("./solver.js").Solver} solver
 * @property {boolean} vulnerable declarer's side
 * @property {number} bottom the seat drawn nearest to her while all hands are open
 * @property {number | null} own a seat of her side, if the recorded play is from her own table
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
    this.mode = this.control("", () => (sitting.seat === null ? this.askSeat() : this.openHands(sitting.played)));
    this.help.className = "primary";
    this.verdict = make("div", { class: "verdict" });
    this.key = make("p", { class: "muted" }, KEY);
    this.history = make("div");
    const change = button("Change contract", surroundings.changeContract);
    this.columns = make(
      "div",
      { class: "columns" },
      make(
        "div",
        {},
        [this.felt, this.status, this.tray.element, this.announcer],
        make("div", { class: "controls" }, this.undo, this.redo, this.again, this.help),
        make("div", { class: "controls" }, this.mode, change),
      ),
      make("div", { class: "aside" }, this.verdict, this.key, this.history),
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

  /** @private @param {number} played how many cards of the line */
  openHands(played) {
    this.sitting.seat = null;
    this.act(() => this.sitting.goTo(played));
  }

  /** @private */
  toggleShowing() {
    this.showing = !this.showing;
    if (this.sitting.finished) this.sitting.startAgain();
    this.update();
  }

  /** @private */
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
      sitting.seat = this.bottom = seat;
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
    fill(this.redo, this.onRecord ? "Next card" : "Redo");
    fill(this.help, !open ? "Hint" : this.showing ? "Pause" : "Show me");
    fill(this.mode, open ? "Try it yourself" : "Show all hands");
    this.key.hidden = !open || sitting.finished;
    this.element.classList.toggle("finished", sitting.finished);
    this.element.classList.toggle("no-values", !open);
    fill(this.history, trickList(position, []));
    if (!this.reviewed) fill(this.verdict);
  }

  /** Whether she is stepping through the play at a real table. @private */
  get onRecord() {
    const { seat, line, recorded } = this.sitting;
    return seat === null && line === recorded && line.length > 0;
  }

  /** Whether to say which cards cost: once the whole line is known, unless she is playing it blind. @private */
  get reviewed() {
    const { finished, seat, line } = this.sitting;
    if (this.onRecord) return this.surroundings.own !== null;
    return finished || (seat === null && line.length === 52);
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
    const [won, turn] = [whoWon(sitting), whoseTurn(sitting)];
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
    if (!this.reviewed) return;
    const { sitting } = this;
    const { own, solver } = this.surroundings;
    /** @param {number} index */
    const isReal = (index) =>
      sitting.seat === null && sitting.line.slice(0, index + 1).every((card, at) => card === sitting.recorded[at]);
    // A lead from the traveller is not held against her, and another pair's real cards are not judged.
    const costly = await costlyCards(solver, sitting.game, sitting.line, (seat, index) =>
      isReal(index) ? own !== null && sameSide(seat, own) : sitting.plays(seat),
    );
    if (!wanted()) return;
    /** @param {number} index */
    const goBefore = (index) => {
      this.openHands(index);
      this.felt.scrollIntoView(false);
      this.tray.focus();
    };
    const heading = this.onRecord ? "What cost your side a trick" : "What cost a trick";
    fill(this.verdict, make("h2", {}, heading), costList(costly, (label, index) => button(label, () => goBefore(index))));
    fill(this.history, trickList(sitting.position, costly));
    if (sitting.finished && !isReal(0)) this.say(fresh, howItWent(sitting, costly.length), true);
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
