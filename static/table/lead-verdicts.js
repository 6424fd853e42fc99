// Judges opening leads by how they do over many layouts.

/** @typedef {import("./solver.js").Values} Values */
/**
 * @typedef {object} LeadRecord
 * @property {string} card
 * @property {number} tricks the defenders', on average
 * @property {number} defeats how many layouts it beats the contract on
 * @property {number} behind the lead that takes most tricks, on average
 * @property {number} error of `behind`: two standard errors
 */

export const LEAD_LAYOUTS = 200;
// Less than this, in tricks, is within what the guessed auction and double dummy play can get wrong.
const POOR_FROM = 0.25;
// Beating the contract is a reason for a lead only where that can be done this often.
const WORTH_TRYING = 0.05;

/** @param {number[]} numbers */
const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

/**
 * @param {Values[]} layouts declarer's tricks after each lead; at least one
 * @param {number} level
 * @returns {LeadRecord[]} in the order of the hand
 */
export function leadRecords(layouts, level) {
  const cards = [...layouts[0].keys()];
  const taken = cards.map((card) => layouts.map((values) => 13 - Number(values.get(card))));
  const means = taken.map(mean);
  const best = taken[means.indexOf(Math.max(...means))];
  return cards.map((card, index) => {
    // Layout by layout, since most of the spread is the same for every lead.
    const gaps = taken[index].map((tricks, layout) => best[layout] - tricks);
    const behind = mean(gaps);
    const variance = mean(gaps.map((gap) => (gap - behind) ** 2)) / Math.max(gaps.length - 1, 1);
    const defeats = taken[index].filter((tricks) => tricks >= 8 - level).length;
    return { card, tricks: means[index], defeats, behind, error: 2 * Math.sqrt(variance) };
  });
}

/** What a lead gave away on one deal. @param {Values} values @param {string} card */
export const costOf = (values, card) => Number(values.get(card)) - Math.min(...values.values());

/**
 * A lead is poor if it is clearly behind in tricks, unless no lead beats the contract more often. Any other is
 * sound, or unlucky if it cost a trick on the real deal. The real deal never makes a lead poor.
 * @param {LeadRecord} lead
 * @param {LeadRecord[]} leads all 13
 * @param {number} layouts how many were solved
 * @param {Values | null} real
 * @returns {"sound" | "unlucky" | "poor"}
 */
export function verdictOn(lead, leads, layouts, real) {
  const likeliestToBeat = lead.defeats >= WORTH_TRYING * layouts && leads.every(({ defeats }) => defeats <= lead.defeats);
  if (lead.behind >= POOR_FROM && lead.behind > lead.error && !likeliestToBeat) return "poor";
  return real && costOf(real, lead.card) ? "unlucky" : "sound";
}
