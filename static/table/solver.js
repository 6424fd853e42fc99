// Puts questions to the double dummy solver (solver/solver.c), which runs in a worker.

import { PACK, SUITS, seatAfter } from "./cards.js";
import { declarerToPlay } from "./rules.js";
import { SOLVER_CODE } from "./solver-code.js";

/** @typedef {import("./rules.js").Position} Position */
/** @typedef {Map<string, number>} Values for each card that can be played, declarer's total after best play */
/** @typedef {{question: number[], resolve: (answer: Int8Array) => void, reject: (error: Error) => void}} Job */

// Stopping the worker loses all that it has proved, so an unwanted search gets this long to finish.
const GRACE_MS = 150;

/** The worker's whole program. It is started from its text, as a page on `file://` can load no worker. */
function work() {
  /** @type {any} */
  let solver;
  onmessage = ({ data }) => {
    if (!solver) {
      const code = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
      solver = new WebAssembly.Instance(new WebAssembly.Module(code)).exports;
      return;
    }
    const bytes = new Int8Array(solver.memory.buffer, solver.question_address(), data.length + 52);
    bytes.set(data);
    solver.solve();
    postMessage(bytes.slice(data.length));
  };
}

/** The fields of `question` in solver.c. @param {Position} position */
function questionOf({ game, hands, trick }) {
  const holders = PACK.map(() => -1);
  const played = [-1, -1, -1];
  for (let place = 0; place < 4; place++) {
    for (const card of hands[seatAfter(trick.leader, place)]) holders[PACK.indexOf(card)] = place;
  }
  trick.cards.forEach((card, place) => {
    played[place] = PACK.indexOf(card);
    holders[played[place]] = place;
  });
  const { strain } = game.contract;
  return [...holders, ...played, strain === "NT" ? 4 : SUITS.indexOf(strain)];
}

/** The browser has no workers or no WebAssembly, as in Lockdown Mode, or not enough memory. */
export class SolverRefused extends Error {}

export class Solver {
  constructor() {
    /** @type {Worker | null} */
    this.worker = null;
    /** @type {Job[]} the first is with the worker */
    this.jobs = [];
    /** @type {Map<string, Int8Array>} */
    this.answers = new Map();
    this.program = URL.createObjectURL(new Blob([`(${work})()`], { type: "text/javascript" }));
  }

  /**
   * Fails with SolverRefused where the browser will not run the solver.
   * @param {Position} position
   * @returns {Promise<Values>}
   */
  async values(position) {
    const question = questionOf(position);
    const answer = this.answers.get(question.join()) || (await this.ask(question));
    const left = 13 - position.tricks.length;
    return new Map(
      position.legal.map((card) => {
        const tricks = answer[PACK.indexOf(card)];
        return [card, position.won + (declarerToPlay(position) ? tricks : left - tricks)];
      }),
    );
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
    URL.revokeObjectURL(this.program);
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
      (this.worker || this.startWorker()).postMessage(this.jobs[0].question);
    } catch {
      this.fail();
    }
  }

  /** @private */
  startWorker() {
    const worker = (this.worker = new Worker(this.program));
    worker.onmessage = ({ data }) => {
      const { question, resolve } = this.jobs[0];
      this.answers.set(question.join(), data);
      resolve(data);
      this.next();
    };
    worker.onerror = (event) => {
      event.preventDefault();
      this.fail();
    };
    worker.postMessage(SOLVER_CODE);
    return worker;
  }

  /** @private */
  stopWorker() {
    if (!this.worker) return;
    this.worker.onmessage = null;
    this.worker.onerror = (event) => event.preventDefault();
    this.worker.terminate();
    this.worker = null;
  }

  /** @private */
  fail() {
    this.stopWorker();
    for (const { reject } of this.jobs.splice(0)) reject(new SolverRefused());
  }
}
