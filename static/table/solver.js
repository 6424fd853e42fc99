// The card table's questions to the solver: one at a time, in one worker that remembers the deal.

import { SolverRefused, questionOf, startWorker, stopWorker, valuesOf } from "./solver-worker.js";

/** @typedef {import("./rules.js").Position} Position */
/** @typedef {Map<string, number>} Values for each card that can be played, declarer's total after best play */
/** @typedef {{question: number[], resolve: (answer: Int8Array) => void, reject: (error: Error) => void}} Job */

// Stopping the worker loses all that it has proved, so an unwanted search gets this long to finish.
const GRACE_MS = 150;
const MEGABYTES = 72;

export class Solver {
  constructor() {
    /** @type {Worker | null} */
    this.worker = null;
    /** @type {Job[]} the first is with the worker */
    this.jobs = [];
    /** @type {Map<string, Int8Array>} */
    this.answers = new Map();
  }

  /**
   * Fails with SolverRefused where the browser will not run the solver.
   * @param {Position} position
   * @returns {Promise<Values>}
   */
  async values(position) {
    const question = questionOf(position);
    return valuesOf(position, this.answers.get(question.join()) || (await this.ask(question)));
  }

  /** Drop every question asked so far. Their promises are never settled. */
  interrupt() {
    const [running] = this.jobs.splice(0);
    if (!running) return;
    this.jobs.push(running);
    running.resolve = running.reject = () => {};
    setTimeout(() => {
      if (this.jobs[0] !== running) return;
      this.stopWorker();
      this.next();
    }, GRACE_MS);
  }

  /** Drop every question, and give the memory back. */
  close() {
    this.jobs = [];
    this.stopWorker();
  }

  /** @private @param {number[]} question @returns {Promise<Int8Array>} */
  ask(question) {
    return new Promise((resolve, reject) => {
      if (this.jobs.push({ question, resolve, reject }) === 1) this.send();
    });
  }

  /** @private */
  next() {
    this.jobs.shift();
    if (this.jobs.length) this.send();
  }

  /** @private */
  send() {
    try {
      (this.worker || this.startWorker()).postMessage({ question: this.jobs[0].question });
    } catch {
      this.fail();
    }
  }

  /** @private */
  startWorker() {
    /** @param {import("./solver-worker.js").Answer} answer */
    const answered = ({ tricks }) => {
      const { question, resolve } = this.jobs[0];
      this.answers.set(question.join(), tricks);
      resolve(tricks);
      this.next();
    };
    return (this.worker = startWorker(MEGABYTES, answered, () => this.fail()));
  }

  /** @private */
  stopWorker() {
    if (this.worker) stopWorker(this.worker);
    this.worker = null;
  }

  /** @private */
  fail() {
    this.stopWorker();
    for (const { reject } of this.jobs.splice(0)) reject(new SolverRefused());
  }
}
