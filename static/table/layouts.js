// Deals the unseen cards again. A layout depends only on its number and on what is known, so everyone gets the same.

import { PACK, SUITS, inSuit, rankOf, seatAfter } from "./cards.js";

/** @typedef {import("./assumptions.js").Assumptions} Assumptions */
/** @typedef {import("./assumptions.js").Range} Range */

// Some assumptions, as for a slam on ten points, fit next to no deal.
const MOST_TRIES = 20000;

/** @param {string[]} cards */
export const pointsOf = (cards) => cards.reduce((sum, card) => sum + Math.max(0, rankOf(card) - 10), 0);
/** The lengths of spades, hearts, diamonds and clubs. @param {string[]} cards */
export const shapeOf = (cards) => Array.from(SUITS, (suit) => inSuit(cards, suit).length);
/** @param {number} number @param {Range} range */
const within = (number, [least, most]) => number >= least && number <= most;

/**
 * Numbers from 0 up to 1, decided by the cards and the index: a counter, scrambled as in MurmurHash3's last step.
 * @param {string[]} cards
 * @param {number} index
 */
function randomNumbers(cards, index) {
  /** @param {number} bits */
  function scramble(bits) {
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return (bits ^ (bits >>> 16)) >>> 0;
  }
  let state = cards.reduce((seed, card) => scramble(seed + PACK.indexOf(card) + 1), scramble(index + 1));
  return () => scramble((state = (state + 0x9e3779b9) >>> 0)) / 2 ** 32;
}

/** Shuffle in place. @template Item @param {Item[]} items @param {() => number} random */
function shuffle(items, random) {
  for (let last = items.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    const item = items[last];
    items[last] = items[other];
    items[other] = item;
  }
  return items;
}

/**
 * Declarer's and dummy's hands, with the other 26 cards dealt at random. All of a side's contracts get the same.
 * @param {string[][]} hands by seat
 * @param {number} declarer
 * @param {number} index
 */
export function layoutForDeclarer(hands, declarer, index) {
  const side = declarer % 2;
  const unseen = PACK.filter((card) => !hands[side].includes(card) && !hands[side + 2].includes(card));
  shuffle(unseen, randomNumbers(unseen, index));
  return hands.map((hand, seat) => (seat % 2 === side ? hand : unseen.splice(0, 13)));
}

/** Every shape of 13 cards with each suit's length in its range. @param {Range[]} lengths */
function shapesWithin([spades, hearts, diamonds, clubs]) {
  const shapes = [];
  for (let s = spades[0]; s <= spades[1]; s++) {
    for (let h = hearts[0]; h <= hearts[1]; h++) {
      for (let d = diamonds[0]; d <= diamonds[1]; d++) {
        if (within(13 - s - h - d, clubs)) shapes.push([s, h, d, 13 - s - h - d]);
      }
    }
  }
  return shapes;
}

const FACTORIALS = [1];
for (let number = 1; number <= 13; number++) FACTORIALS.push(number * FACTORIALS[number - 1]);

/**
 * Each way for declarer and dummy to hold the suits, with a running total of how likely they are.
 * @param {number[]} unseen how many cards of each suit the leader lacks
 * @param {Assumptions} assumed
 */
function likelyShapes(unseen, assumed) {
  const dummys = shapesWithin(assumed.dummy);
  const shapes = [];
  let total = 0;
  for (const declarer of shapesWithin(assumed.declarer)) {
    for (const dummy of dummys) {
      let weight = 1;
      for (let suit = 0; suit < 4 && weight; suit++) {
        const fit = declarer[suit] + dummy[suit];
        const rest = unseen[suit] - fit;
        if (!within(rest, assumed.partner[suit]) || (assumed.noMajorFit && suit < 2 && fit > 7)) weight = 0;
        else weight /= FACTORIALS[declarer[suit]] * FACTORIALS[dummy[suit]] * FACTORIALS[rest];
      }
      if (weight) shapes.push({ declarer, dummy, total: (total += weight) });
    }
  }
  return shapes;
}

/**
 * A dealer of the three hands that the opening leader cannot see. Each deal that fits is as likely as any other:
 * it draws the shapes by their odds and the cards at random, and starts again if the points are wrong.
 * @param {string[]} hand the leader's
 * @param {number} leader
 * @param {Assumptions} assumed
 * @returns {(index: number) => string[][] | null} hands by seat, or null if none that fit were found
 */
export function dealerForLeader(hand, leader, assumed) {
  const unseen = PACK.filter((card) => !hand.includes(card));
  const shapes = likelyShapes(shapeOf(unseen), assumed);

  /** @param {number} share from 0 up to 1 */
  function shapesAt(share) {
    let [low, high] = [0, shapes.length - 1];
    const total = share * shapes[high].total;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (shapes[middle].total > total) high = middle;
      else low = middle + 1;
    }
    return shapes[low];
  }

  return (index) => {
    const random = randomNumbers(unseen, index);
    const suits = Array.from(SUITS, (suit) => inSuit(unseen, suit).map((card) => ({ card, points: pointsOf([card]) })));
    for (let tries = 0; shapes.length && tries < MOST_TRIES; tries++) {
      const { declarer, dummy } = shapesAt(random());
      // Counted clockwise from the leader.
      /** @param {number} suit @param {number} at */
      const holder = (suit, at) => (at < declarer[suit] ? 3 : at < declarer[suit] + dummy[suit] ? 1 : 2);
      const points = [0, 0, 0, 0];
      suits.forEach((cards, suit) => shuffle(cards, random).forEach((each, at) => (points[holder(suit, at)] += each.points)));
      if (!within(points[3], assumed.declarerPoints) || !within(points[3] + points[1], assumed.sidePoints)) continue;
      const hands = [0, 1, 2, 3].map((seat) => (seat === leader ? hand : []));
      suits.forEach((cards, suit) => cards.forEach(({ card }, at) => hands[seatAfter(leader, holder(suit, at))].push(card)));
      return hands;
    }
    return null;
  };
}
