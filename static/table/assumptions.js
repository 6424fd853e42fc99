// What an auction would have told the opening leader. Few games record one, so this is a rough outline of the real
// hands: their strength and long suits, and never where a card lies.

import { SEAT_NAMES, SUITS, SUIT_NAMES, seatAfter } from "./cards.js";
import { pointsOf, shapeOf } from "./layouts.js";

/** @typedef {[least: number, most: number]} Range */
/**
 * @typedef {object} Assumptions
 * @property {Range} declarerPoints
 * @property {Range} sidePoints declarer's and dummy's together
 * @property {Range[]} declarer the lengths of spades, hearts, diamonds and clubs
 * @property {Range[]} dummy
 * @property {Range[]} partner
 * @property {boolean} noMajorFit
 * @property {string[]} sentences all of this, for the reader
 */

/** What bids commonly show. @type {Range[]} */
const STRENGTHS = [[0, 5], [6, 10], [11, 14], [15, 17], [18, 21], [22, 37]];
const POINTS_EITHER_WAY = 2;

/** @param {number[]} shape */
const isBalanced = (shape) => shape.every((length) => length >= 2 && length <= 6);
/** The index of the longest suit but trumps; of two, the higher. @param {number[]} shape @param {string} strain */
function longestSideSuit(shape, strain) {
  const lengths = shape.map((length, suit) => (SUITS[suit] === strain ? 0 : length));
  return lengths.indexOf(Math.max(...lengths));
}

/**
 * The suit that the leader's partner would very likely have bid, or "": six cards and 8 points, or five and 12.
 * @param {import("./rules.js").Game} game
 */
export function partnersLikelySuit({ hands, contract }) {
  const hand = hands[seatAfter(contract.declarer, 3)];
  const shape = shapeOf(hand);
  const suit = longestSideSuit(shape, contract.strain);
  return shape[suit] >= 5 && pointsOf(hand) >= (shape[suit] > 5 ? 8 : 12) ? SUITS[suit] : "";
}

/**
 * What declarer's or dummy's bids would have shown of its shape.
 * @param {string[]} hand
 * @param {string} strain
 * @param {boolean} bidNotrump
 */
function shownShape(hand, strain, bidNotrump) {
  const shape = shapeOf(hand);
  const balanced = bidNotrump && isBalanced(shape);
  /** @type {Range[]} */
  const lengths = shape.map(() => (balanced ? [2, 6] : [0, 13]));
  const words = balanced ? ["a fairly balanced hand"] : [];
  /** @param {number} suit @param {number} least */
  const atLeast = (suit, least) => {
    lengths[suit][0] = least;
    words.push(`${least} or more ${SUIT_NAMES[SUITS[suit]]}`);
  };
  const trumps = SUITS.indexOf(strain);
  if (shape[trumps] >= 3) atLeast(trumps, Math.min(shape[trumps], 6));
  else if (trumps >= 0) {
    lengths[trumps][1] = 2;
    words.push(`at most 2 ${SUIT_NAMES[strain]}`);
  }
  // Five cards go unbid in a weak hand, or in 5-3-3-2.
  const side = longestSideSuit(shape, strain);
  const worthBidding = shape[side] > 5 || (shape[side] === 5 && shape.filter((length) => length === 3).length < 2);
  if (worthBidding && pointsOf(hand) >= 10) atLeast(side, shape[side] > 5 ? 5 : 4);
  return { lengths, words };
}

/** "a, b and c". @param {string[]} words */
const listed = (words) => [words.slice(0, -1).join(", "), ...words.slice(-1)].filter(Boolean).join(" and ");

/**
 * @param {import("./rules.js").Game} game
 * @param {string} partnersSuit the one that the leader's partner bid, or ""
 * @returns {Assumptions}
 */
export function assumptionsFor({ hands, contract: { declarer, strain } }, partnersSuit) {
  const [declarers, leaders, dummys] = [0, 1, 2].map((steps) => hands[seatAfter(declarer, steps)]);
  const [declarerName, , dummyName, partnerName] = [0, 1, 2, 3].map((steps) => SEAT_NAMES[seatAfter(declarer, steps)]);
  const together = pointsOf([...declarers, ...dummys]);
  /** @type {Range} */
  const sidePoints = [Math.max(together - POINTS_EITHER_WAY, 0), Math.min(together + POINTS_EITHER_WAY, 40 - pointsOf(leaders))];
  const declarerPoints = STRENGTHS.filter(([, most]) => pointsOf(declarers) <= most)[0];
  const strength = `${declarerPoints[0] > 21 ? "22 or more" : declarerPoints.join(" to ")} points`;
  const [ofDeclarer, ofDummy] = [shownShape(declarers, strain, strain === "NT"), shownShape(dummys, strain, false)];
  const noMajorFit = !"SH".includes(strain) && shapeOf([...declarers, ...dummys]).every((fit, suit) => suit > 1 || fit < 8);
  return {
    declarerPoints,
    sidePoints,
    declarer: ofDeclarer.lengths,
    dummy: ofDummy.lengths,
    partner: Array.from(SUITS, (suit) => [suit === partnersSuit ? 5 : 0, 13]),
    noMajorFit,
    sentences: [
      `Declarer, ${declarerName}, has ${listed([strength, ...ofDeclarer.words])}.`,
      ofDummy.words.length ? `Dummy, ${dummyName}, has ${listed(ofDummy.words)}.` : "",
      `Declarer and dummy have ${sidePoints.join(" to ")} points together${noMajorFit ? ", and no eight-card major" : ""}.`,
      partnersSuit && `Partner, ${partnerName}, has 5 or more ${SUIT_NAMES[partnersSuit]}.`,
    ].filter(Boolean),
  };
}
