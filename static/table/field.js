// What the field played on a board, read from its traveller on the page.

import { all, attribute } from "../base/dom.js";
import { sameSide } from "./cards.js";
import { readAddress } from "./contract.js";

/** @typedef {import("./contract.js").Contract} Contract */
/** @typedef {{contract: Contract, tables: number, made: number, leads: string[]}} FieldContract by its usual declarer */

/** Doubled or not, by either partner. @param {Contract} one @param {Contract} other */
export const sameContract = (one, other) =>
  one.level === other.level && one.strain === other.strain && sameSide(one.declarer, other.declarer);

/**
 * The contracts played, from the commonest. Where the results have none, the par contracts stand in, at no tables.
 * @param {string} key the board's
 * @returns {FieldContract[]}
 */
export function fieldContracts(key) {
  const board = /** @type {HTMLElement} */ (document.getElementById(`board_results${key}`));
  const played = all(".traveller .contract a", board);
  /** @type {FieldContract[]} */
  const field = [];
  /** @type {Contract[]} */
  const seen = [];
  for (const link of played.length ? played : all(".par a", board)) {
    const address = readAddress(attribute(link, "href"));
    if (!address || !address.contract) continue;
    const contract = { ...address.contract, doubled: "" };
    let found = field.find((each) => sameContract(each.contract, contract));
    if (!found) field.push((found = { contract, tables: 0, made: 0, leads: [] }));
    if (!played.length) continue;
    found.tables++;
    seen.push(contract);
    const bySameSeat = seen.filter((each) => sameContract(each, contract) && each.declarer === contract.declarer);
    if (2 * bySameSeat.length > found.tables) found.contract = contract;
    if (!/[-−]\d/.test(link.textContent)) found.made++;
    found.leads.push(...address.line);
  }
  // Older browsers do not keep the order of equals.
  return field.slice().sort((a, b) => b.tables - a.tables || field.indexOf(a) - field.indexOf(b));
}
