// The laws of play: where a line of cards leads.

import { SEATS, SUITS, inSuit, rankOf, sameSide, seatAfter } from "./cards.js";

/** @typedef {{hands: string[][], contract: import("./contract.js").Contract}} Game hands by seat, as dealt */
/** @typedef {{leader: number, cards: string[], winner: number}} Trick `winner` is whoever is winning it so far */
/**
 * @typedef {object} Position
 * @property {Game} game
 * @property {string[]} line the cards played, in order
 * @property {string[][]} hands what is left
 * @property {Trick[]} tricks the finished ones
 * @property {Trick} trick the one in progress, which may have no card yet
 * @property {number} turn the seat to play
 * @property {string[]} legal what it may play; nothing after the last trick
 * @property {number} won by declarer
 */

/** @param {import("../event/page.js").Hands} hands as the page has them */
export const dealOf = (hands) =>
  Array.from(SEATS, (seat) => hands[seat].flatMap((ranks, suit) => Array.from(ranks, (rank) => SUITS[suit] + rank)));

/** @param {string} card @param {string} best so far in the trick @param {string} strain */
export const beats = (card, best, strain) => (card[0] === best[0] ? rankOf(card) > rankOf(best) : card[0] === strain);

/** @param {Trick} trick @param {number} seat @returns {string | undefined} */
export const playedBy = (trick, seat) => trick.cards[(seat - trick.leader + 4) % 4];

/** @param {Trick} trick */
export const winningCard = (trick) => playedBy(trick, trick.winner) || "";

/**
 * Play `line` from the opening lead, as far as it is legal.
 * @param {Game} game
 * @param {string[]} line
 * @returns {Position}
 */
export function positionAfter(game, line) {
  const { declarer, strain } = game.contract;
  const hands = game.hands.slice();
  /** @type {Trick[]} */
  const tricks = [];
  let turn = seatAfter(declarer, 1);
  /** @type {Trick} */
  let trick = { leader: turn, cards: [], winner: turn };
  for (let played = 0; ; played++) {
    const following = trick.cards.length ? inSuit(hands[turn], trick.cards[0][0]) : [];
    const legal = following.length ? following : hands[turn];
    const card = line[played];
    if (!legal.includes(card)) {
      const won = tricks.filter(({ winner }) => sameSide(winner, declarer)).length;
      return { game, line: line.slice(0, played), hands, tricks, trick, turn, legal, won };
    }
    hands[turn] = hands[turn].filter((held) => held !== card);
    if (trick.cards.length && beats(card, winningCard(trick), strain)) trick.winner = turn;
    trick.cards.push(card);
    turn = seatAfter(turn, 1);
    if (trick.cards.length === 4) {
      tricks.push(trick);
      turn = trick.winner;
      trick = { leader: turn, cards: [], winner: turn };
    }
  }
}

/** The trick lying face up: a finished one stays until the next lead. @param {Position} position */
export const trickShown = ({ trick, tricks }) => (trick.cards.length ? trick : tricks[tricks.length - 1] || trick);

/** @param {Position} position */
export const declarerToPlay = (position) => sameSide(position.turn, position.game.contract.declarer);
