// What the views of a contract's chances and of its opening leads have in common.

import { fill, make } from "../base/dom.js";
import { counted } from "./contract.js";
import { SolverPool } from "./solver-pool.js";
import { SolverRefused } from "./solver-worker.js";

/**
 * @typedef {object} Subject
 * @property {string} key the board's
 * @property {import("./rules.js").Game} game
 * @property {import("./field.js").FieldContract[]} field
 */

const REDRAW_MS = 200;

/** A view that fills in while layouts are solved. */
export class Study {
  /** @param {Subject} subject */
  constructor(subject) {
    this.subject = subject;
    this.pool = new SolverPool();
    this.element = make("div", { class: "study" });
    /** For a screen reader, which hears the conclusion and not the running figures. */
    this.announcer = make("p", { class: "visually-hidden", role: "status" });
    this.drawnAt = -Infinity;
  }

  /** Do the work, and then give the workers' memory back. @param {() => Promise<void>} work */
  async run(work) {
    try {
      await work();
      this.pool.close();
    } catch (error) {
      if (!(error instanceof SolverRefused)) throw error;
      fill(this.element, make("p", { class: "notice" }, "This browser will not run the solver, which works out these figures."));
    }
  }

  stop() {
    this.pool.close();
  }

  /** Whether to draw the figures now: a few times a second, and at the end. @param {{finished: boolean}} survey */
  due({ finished }) {
    if (!finished && Date.now() - this.drawnAt < REDRAW_MS) return false;
    this.drawnAt = Date.now();
    return true;
  }
}

/**
 * How far a survey has got.
 * @param {import("./solver-pool.js").Survey<unknown>} survey
 * @param {number} wanted
 * @param {string} unseen what is dealt again
 */
export function progressWords({ results, givenUp, finished }, wanted, unseen) {
  if (!finished) return `Working: ${results.length} of ${wanted} layouts…`;
  if (!results.length) return "This cannot be worked out: the hands are too freakish.";
  const tried = `From ${counted(results.length, "layout")} of ${unseen}`;
  if (results.length < wanted) return `${tried}. Too many others took too long, so these figures may be far out.`;
  return givenUp ? `${tried}, leaving out ${givenUp} that would have taken too long.` : `${tried}.`;
}

/** A bar for the eye; the figure beside it says the same. @param {number} share from 0 to 1 */
export const gauge = (share) => make("span", { class: "gauge" }, make("i", { style: `width:${100 * share}%` }));
