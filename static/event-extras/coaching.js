// What render/event/coaching/script.py says of each result and each session. It comes in a script of its own.

/** @import { Entry, Line } from "../event/page.js" */
/**
 * @typedef {object} Coaching
 * @property {string[][]} notes in columns: labels, sentences, parts, caveats, and what a team's table earned
 * @property {number[]} steps from the note on one of the page's lines to that on the next
 * @property {Record<string, [string, [label: string, figure: string, swing: number][], [string, string], string, number[]] | null>} accounts
 */

/** @type {Coaching} */
let coaching = { notes: [[], [], [], [], []], steps: [], accounts: {} };
/** @type {number[]} */
let noteOfLine = [];

/** @param {Coaching} fetched */
export function setCoaching(fetched) {
  let note = 0;
  coaching = fetched;
  noteOfLine = fetched.steps.map((step) => (note += step));
}

/** @param {Line} line */
export function noteOn({ index }) {
  const [label, sentence, parts, caveat, againstField] = coaching.notes.map((column) => column[noteOfLine[index]] || "");
  return { label, sentence, parts: parts ? parts.split(",") : [], caveat, againstField };
}

/** @param {Entry} entry */
export function accountOf({ id }) {
  const account = coaching.accounts[id];
  if (!Array.isArray(account)) return null;
  const [headline, lines, total, method, lookAt] = account;
  return { headline, lines, total, method, lookAt };
}
