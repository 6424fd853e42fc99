// The double dummy solver (solver/solver.c) in a worker, and the form of its questions and answers.

import { PACK, SUITS, seatAfter } from "./cards.js";
import { declarerToPlay } from "./rules.js";
import { SOLVER_CODE } from "./solver-code.js";

/** @typedef {import("./rules.js").Position} Position */
/** @typedef {{outcome: number, tricks: Int8Array}} Answer what `solve_layout` returned, and `question.tricks` */

/** The browser has no workers or no WebAssembly, as in Lockdown Mode, or not enough memory. */
export class SolverRefused extends Error {}

/** The worker's whole program. It is started from its text, as a page on `file://` can load no worker. */
function work() {
  /** @type {any} */
  let solver;
  onmessage = ({ data }) => {
    if (!solver) {
      const code = Uint8Array.from(atob(data.code), (letter) => letter.charCodeAt(0));
      solver = new WebAssembly.Instance(new WebAssembly.Module(code)).exports;
      solver.memory.grow(16 * data.megabytes);
      return;
    }
    const { question, needed, mostPositions } = data;
    const bytes = new Int8Array(solver.memory.buffer, solver.question_address(), question.length + 52);
    bytes.set(question);
    const outcome = mostPositions ? solver.solve_layout(needed, mostPositions) : solver.solve();
    postMessage({ outcome, tricks: bytes.slice(question.length) });
  };
}

let program = "";

/**
 * Start a worker, which answers each `{question}` or `{question, needed, mostPositions}` that is posted to it.
 * @param {number} megabytes for what it proves
 * @param {(answer: Answer) => void} answered
 * @param {() => void} failed
 */
export function startWorker(megabytes, answered, failed) {
  program = program || URL.createObjectURL(new Blob([`(${work})()`], { type: "text/javascript" }));
  const worker = new Worker(program);
  worker.onmessage = ({ data }) => answered(data);
  worker.onerror = (event) => {
    event.preventDefault();
    failed();
  };
  worker.postMessage({ code: SOLVER_CODE, megabytes });
  return worker;
}

/** @param {Worker} worker */
export function stopWorker(worker) {
  worker.onmessage = null;
  worker.onerror = (event) => event.preventDefault();
  worker.terminate();
}

/** The fields of `question` in solver.c. @param {Position} position */
export function questionOf({ game, hands, trick }) {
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

/**
 * @param {Position} position
 * @param {Int8Array} tricks the solver's answer about it
 * @returns {import("./solver.js").Values}
 */
export function valuesOf(position, tricks) {
  const left = 13 - position.tricks.length;
  return new Map(
    position.legal.map((card) => {
      const taken = tricks[PACK.indexOf(card)];
      return [card, position.won + (declarerToPlay(position) ? taken : left - taken)];
    }),
  );
}
