// One contract being played: the cards so far, those taken back, and whose hand she holds.

import { sameSide, seatAfter } from "./cards.js";
import { positionAfter } from "./rules.js";

export class Sitting {
  /**
   * @param {import("./rules.js").Game} game
   * @param {string[]} line already played; it is cut short at a card that cannot be
   * @param {string[]} real the play at a real table, to step through
   */
  constructor(game, line, real) {
    this.game = game;
    this.position = positionAfter(game, line);
    this.real = positionAfter(game, real).line;
    /** The line that she is going over, which Undo comes back to: the real one, or one that she has finished. */
    this.recorded = this.real;
    /** The cards played, followed by those that Redo brings back. */
    this.line = this.followsRecord ? this.recorded : this.position.line;
    /** Where Start again goes: a traveller's lead stays made. */
    this.opening = this.position.line.length === 1 ? this.position.line : [];
    /** @type {number | null} her seat while she tries it herself, else null, with all hands open */
    this.seat = null;
  }

  get played() {
    return this.position.line.length;
  }

  get finished() {
    return this.played === 52;
  }

  get followsRecord() {
    return this.recorded.length > 0 && this.position.line.every((card, index) => card === this.recorded[index]);
  }

  /** Whether she is stepping through the recorded line. */
  get onRecord() {
    return this.seat === null && this.line === this.recorded && this.line.length > 0;
  }

  /** Whether she has come to where the real play stopped short. */
  get atClaim() {
    return this.onRecord && this.played === this.line.length && !this.finished;
  }

  /** How many cards the line begins with that are the recorded line's. */
  get shared() {
    const departure = this.line.findIndex((card, index) => card !== this.recorded[index]);
    return departure < 0 ? this.line.length : departure;
  }

  /**
   * Hide the other hands. Dummy's seat counts as declarer's, and an opening leader chooses her own lead.
   * @param {number} seat
   */
  sit(seat) {
    const { declarer } = this.game.contract;
    this.seat = sameSide(seat, declarer) ? declarer : seat;
    this.recorded = this.real;
    this.line = this.played === 1 ? this.start : this.position.line;
    this.goTo(this.line.length);
  }

  /** Go over a line with all hands open. @param {string[]} line @param {number} played how many of its cards */
  goOver(line, played) {
    this.seat = null;
    this.line = this.recorded = line;
    this.goTo(played);
  }

  /** Declarer plays dummy's cards too. @param {number} seat */
  plays(seat) {
    if (this.seat === null) return true;
    return this.seat === this.game.contract.declarer ? sameSide(seat, this.seat) : seat === this.seat;
  }

  /** @param {number} seat */
  sees(seat) {
    if (this.seat === null || seat === this.seat) return true;
    return seat === seatAfter(this.game.contract.declarer, 2) && this.played > 0;
  }

  /** @param {string} card */
  play(card) {
    if (this.line[this.played] !== card) this.line = [...this.position.line, card];
    this.goTo(this.played + 1);
  }

  /** @param {number} played */
  goTo(played) {
    this.position = positionAfter(this.game, this.line.slice(0, played));
    if (this.seat === null && this.followsRecord) this.line = this.recorded;
  }

  /**
   * Where Undo (-1) or Redo (1) goes: her nearest turn that way, or the end of the line. Null if there is none.
   * @param {-1 | 1} step
   */
  nearestTurn(step) {
    for (let played = this.played + step; played >= 0 && played <= this.line.length; played += step) {
      if (played === this.line.length) return played;
      if (this.plays(positionAfter(this.game, this.line.slice(0, played)).turn)) return played;
    }
    return null;
  }

  /** The cards that are on the table at the start. An opening leader chooses her own. */
  get start() {
    return this.seat === seatAfter(this.game.contract.declarer, 1) ? [] : this.opening;
  }

  startAgain() {
    const { start } = this;
    if (this.seat === null && this.recorded.length) this.line = this.recorded;
    else if (this.seat !== null || (start.length && this.line[0] !== start[0])) this.line = start;
    this.goTo(start.length);
  }
}
