// What the solver's figures say about play: which card to choose, and which cards cost a trick.

import { inSuit, rankOf, sameSide, seatAfter } from "./cards.js";
import { beats, declarerToPlay, positionAfter, winningCard } from "./rules.js";

/** @typedef {import("./rules.js").Position} Position */
/** @typedef {import("./solver.js").Values} Values */
/**
 * @typedef {object} CostlyCard
 * @property {number} index its place in the line
 * @property {string} card
 * @property {number} seat
 * @property {number} tricks
 * @property {string[]} better
 * @property {boolean} turning whether it changed a contract that makes into one that fails, or the other way
 */

/** Declarer's tricks with best play by both sides. @param {Position} position @param {Values} values */
export const bestResult = (position, values) => (declarerToPlay(position) ? Math.max : Math.min)(...values.values());

/** @param {Position} position @param {Values} values */
export function bestCards(position, values) {
  const best = bestResult(position, values);
  return position.legal.filter((card) => values.get(card) === best);
}

/** @param {import("./rules.js").Game} game @param {number} tricks declarer's */
const makes = ({ contract }, tricks) => tricks >= contract.level + 6;

/**
 * Every card of `line` that gave away tricks, double dummy. The line may stop short, as at a claim.
 * @param {import("./solver.js").Solver} solver
 * @param {import("./rules.js").Game} game
 * @param {string[]} line
 * @param {(seat: number, index: number) => boolean} [judged] which of its cards to look at
 * @returns {Promise<CostlyCard[]>} in order of play
 */
export async function costlyCards(solver, game, line, judged = () => true) {
  const costly = [];
  for (const [index, card] of positionAfter(game, line).line.entries()) {
    const position = positionAfter(game, line.slice(0, index));
    if (position.legal.length === 1 || !judged(position.turn, index)) continue;
    const values = await solver.values(position);
    const [before, after] = [bestResult(position, values), Number(values.get(card))];
    const turning = makes(game, before) !== makes(game, after);
    const tricks = Math.abs(after - before);
    if (tricks) costly.push({ index, card, seat: position.turn, tricks, better: bestCards(position, values), turning });
  }
  return costly;
}

/**
 * The card that settled the contract: the last turning one of the side that lost it, unless a claim did.
 * @param {import("./solver.js").Solver} solver
 * @param {Position} end of the line
 * @param {CostlyCard[]} costly
 * @param {number | null} claimed declarer's tricks, if the play ended with a claim
 */
export async function decidingCard(solver, end, costly, claimed) {
  const { game } = end;
  if (!costly.some(({ turning }) => turning)) return undefined;
  const made = makes(game, end.legal.length ? bestResult(end, await solver.values(end)) : end.won);
  if (claimed !== null && makes(game, claimed) !== made) return undefined;
  return costly.filter(({ turning, seat }) => turning && sameSide(seat, game.contract.declarer) !== made).pop();
}

/**
 * Of the best cards, the one a good player would pick. The solver alone would as soon throw a spare ace as a two.
 * @param {Position} position
 * @param {Values} values
 */
export function naturalCard(position, values) {
  const appeal = position.trick.cards.length ? appealAsFollower : appealAsLead;
  return bestCards(position, values).reduce((chosen, card) =>
    appeal(position, card) > appeal(position, chosen) ? card : chosen,
  );
}

/**
 * Whether the hand at `seat` could legally beat `card`.
 * @param {Position} position
 * @param {number} seat
 * @param {string} led
 * @param {string} card
 */
function canBeat({ game, hands }, seat, led, card) {
  const following = inSuit(hands[seat], led);
  return (following.length ? following : hands[seat]).some((held) => beats(held, card, game.contract.strain));
}

/**
 * Win cheaply unless partner has the trick; otherwise play low, and keep the trumps.
 * @param {Position} position
 * @param {string} card
 */
function appealAsFollower(position, card) {
  const { trick, turn, game } = position;
  const { strain } = game.contract;
  const [led, best, place] = [trick.cards[0][0], winningCard(trick), trick.cards.length];
  /** @param {string} winner */
  const holds = (winner) => place === 3 || !canBeat(position, seatAfter(turn, 1), led, winner);
  const partners = sameSide(trick.winner, turn) && holds(best);
  const secondHandLow = place === 1 && card[0] === led && rankOf(best) < 10;
  const takes = beats(card, best, strain) && holds(card) && !partners && !secondHandLow;
  return (takes ? 100 : 0) - rankOf(card) - (card[0] === strain ? 20 : 0);
}

/**
 * Declarer draws trumps; then winners, a lead toward partner's, the top of a sequence, or low from length.
 * @param {Position} position
 * @param {string} card
 */
function appealAsLead(position, card) {
  const { hands, turn, game } = position;
  const suit = card[0];
  const opponents = [seatAfter(turn, 1), seatAfter(turn, 3)];
  /** @param {string} ours */
  const wins = (ours) => !opponents.some((seat) => canBeat(position, seat, suit, ours));
  const held = inSuit(hands[turn], suit);
  const drawing = declarerToPlay(position) && opponents.some((seat) => inSuit(hands[seat], suit).length);
  const ofSuit = held.length + (suit !== game.contract.strain ? 0 : drawing ? 100 : -30);
  if (wins(card)) return ofSuit + 60 + rankOf(card);
  if (inSuit(hands[seatAfter(turn, 2)], suit).some(wins)) return ofSuit + 50 - rankOf(card);
  const topOfSequence = card === held[0] && held.length > 1 && rankOf(card) > 9 && rankOf(held[1]) === rankOf(card) - 1;
  return ofSuit + (topOfSequence ? 20 : -rankOf(card));
}
