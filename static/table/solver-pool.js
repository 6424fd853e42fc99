// Solves many layouts of one contract, shared among workers.

import { positionAfter } from "./rules.js";
import { SolverRefused, questionOf, startWorker, stopWorker, valuesOf } from "./solver-worker.js";

/** @typedef {import("./rules.js").Game} Game */
/** @typedef {import("./solver-worker.js").Answer} Answer */
/** @typedef {{message: object, resolve: (answer: Answer) => void, reject: (error: Error) => void}} Job */
/** @typedef {{worker: Worker, jobs: Job[]}} Lane a worker, and what it has been sent */

// With the solver's own 3 MB and the browser's share, four workers stay under 100 MB.
const MOST_WORKERS = 4;
const MEGABYTES = 10;
// A worker has its next question already, so that it does not wait while the page draws.
const JOBS_PER_WORKER = 2;
// A layout's 13 leads are given up after this many positions, a few seconds' work, and a yes or no after a quarter
// as many. No clock decides, so every device agrees.
const MOST_POSITIONS = 4e6;
// Some pairs of hands make most layouts that hard.
const MOST_GIVEN_UP = 12;
// How many layouts are asked about beyond the one that is awaited.
const AHEAD = 32;

export class SolverPool {
  constructor() {
    /** @type {Lane[]} */
    this.lanes = [];
    /** @type {Job[]} */
    this.waiting = [];
    this.size = Math.min(navigator.hardwareConcurrency || 2, MOST_WORKERS); // newer browsers: the others get two
    this.mostPositions = MOST_POSITIONS;
  }

  /** Whether the contract makes, or null if the solver gave up. @param {Game} game */
  async makes(game) {
    const { outcome } = await this.ask(positionAfter(game, []), 8 - game.contract.level);
    return outcome < 0 ? null : !outcome;
  }

  /** Declarer's tricks after each opening lead, or null if the solver gave up. @param {Game} game */
  async leads(game) {
    const position = positionAfter(game, []);
    const { outcome, tricks } = await this.ask(position, 0);
    return outcome < 0 ? null : valuesOf(position, tricks);
  }

  /** Stop the workers, and give their memory back. The promises of open questions are never settled. */
  close() {
    this.waiting = [];
    for (const { worker } of this.lanes.splice(0)) stopWorker(worker);
  }

  /**
   * @private
   * @param {import("./rules.js").Position} position
   * @param {number} needed by the defenders, or 0 to value each lead
   * @returns {Promise<Answer>}
   */
  ask(position, needed) {
    const message = { question: questionOf(position), needed, mostPositions: this.mostPositions / (needed ? 4 : 1) };
    return new Promise((resolve, reject) => {
      this.waiting.push({ message, resolve, reject });
      try {
        while (this.lanes.length < this.size) this.lanes.push(this.newLane());
        this.shareOut();
      } catch {
        this.fail();
      }
    });
  }

  /** @private @returns {Lane} */
  newLane() {
    /** @type {Job[]} */
    const jobs = [];
    /** @param {Answer} answer */
    const answered = (answer) => {
      for (const { resolve } of jobs.splice(0, 1)) resolve(answer);
      this.shareOut();
    };
    return { worker: startWorker(MEGABYTES, answered, () => this.fail()), jobs };
  }

  /** @private */
  shareOut() {
    for (let held = 0; held < JOBS_PER_WORKER; held++) {
      for (const { worker, jobs } of this.lanes) {
        const job = jobs.length === held && this.waiting.shift();
        if (!job) continue;
        jobs.push(job);
        worker.postMessage(job.message);
      }
    }
  }

  /** @private */
  fail() {
    const open = [...this.waiting, ...this.lanes.flatMap(({ jobs }) => jobs)];
    this.close();
    for (const { reject } of open) reject(new SolverRefused());
  }
}

/**
 * @template Result
 * @typedef {object} Survey
 * @property {Result[]} results of the layouts solved so far
 * @property {number} givenUp how many others were too hard
 * @property {boolean} finished
 */

/**
 * Solve layouts 0, 1, 2 and so on until `wanted` have answers, or too many have none. Answers are counted in that
 * order, whichever worker is quicker, so even the running figures are the same for everyone.
 * @template Result
 * @param {number} wanted
 * @param {(index: number) => Promise<Result | null> | null} solve
 * @param {(survey: Survey<Result>) => void} [report] called after each layout
 */
export async function survey(wanted, solve, report = () => {}) {
  /** @type {Survey<Result>} */
  const found = { results: [], givenUp: 0, finished: false };
  const asked = [];
  for (let index = 0; !found.finished; ) {
    while (asked.length < Math.min(AHEAD, wanted - found.results.length)) {
      const answer = Promise.resolve(solve(index++));
      answer.catch(() => {}); // a failure is met once, at the one that is awaited
      asked.push(answer);
    }
    const result = await asked.shift();
    if (result === null || result === undefined) found.givenUp++;
    else found.results.push(result);
    found.finished = found.results.length === wanted || found.givenUp === MOST_GIVEN_UP;
    report(found);
  }
  return found;
}
