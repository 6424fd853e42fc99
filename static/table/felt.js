// The cloth: four hands round the trick, and the count of tricks.

import { fill, make } from "../base/dom.js";
import {
  SEAT_NAMES,
  SUITS,
  SUIT_NAMES,
  cardFace,
  cardName,
  inSuit,
  rankName,
  seatAfter,
  sideName,
  suitSymbol,
} from "./cards.js";
import { counted } from "./contract.js";
import { playedBy, trickShown } from "./rules.js";

/** @typedef {import("./sitting.js").Sitting} Sitting */

const EDGES = ["bottom", "left", "top", "right"]; // clockwise

/**
 * @param {HTMLElement} felt
 * @param {Sitting} sitting
 * @param {number} bottom the seat nearest to her
 * @param {string} fresh the card just played, which slides in
 */
export function drawFelt(felt, sitting, bottom, fresh) {
  const { position } = sitting;
  const { declarer, level } = sitting.game.contract;
  const seats = EDGES.map((_, steps) => seatAfter(bottom, steps));
  fill(
    felt,
    tally("declarer", declarer, position.won, level + 6),
    tally("defence", seatAfter(declarer, 1), position.tricks.length - position.won, 8 - level),
    seats.map((seat, edge) => hand(sitting, seat, EDGES[edge])),
    trickOnTable(trickShown(position), seats, fresh),
  );
}

/** @param {string} kind @param {number} seat @param {number} won @param {number} needed */
const tally = (kind, seat, won, needed) =>
  make(
    "p",
    { class: `tally tally-${kind}` },
    make("span", {}, `${sideName(seat)} tricks `),
    make("b", {}, String(won)),
    make("span", {}, kind === "declarer" ? ` ${needed} to make` : ` ${needed} to defeat`),
  );

/** @param {string} card */
const rank = (card) => [" ", card[1] === "T" ? make("span", { class: "ten" }, "10") : card[1]];

/** @param {Sitting} sitting @param {number} seat @param {string} edge */
function hand(sitting, seat, edge) {
  const { hands, turn } = sitting.position;
  const { finished } = sitting;
  const role = seat === sitting.seat ? "you" : seat === seatAfter(sitting.game.contract.declarer, 2) ? "dummy" : "";
  // Afterwards, everyone wants to see the whole deal.
  const element = holding(seat, finished ? sitting.game.hands[seat] : hands[seat], role, finished || sitting.sees(seat));
  element.classList.add(`at-${edge}`);
  element.classList.toggle("to-play", seat === turn && !finished);
  // With large text only one hand fits beside the trick.
  element.classList.toggle("foremost", seat === (sitting.sees(turn) ? turn : sitting.seat) && !finished);
  return element;
}

/**
 * One hand, under its seat's name.
 * @param {number} seat
 * @param {string[]} cards
 * @param {string} role such as "dummy", or ""
 * @param {boolean} [open]
 */
export function holding(seat, cards, role, open = true) {
  const name = SEAT_NAMES[seat];
  const suits = Array.from(SUITS, (suit) => ({ suit, held: inSuit(cards, suit) }));
  const heard = open
    ? suits.map(({ suit, held }) => `${SUIT_NAMES[suit]} ${held.map(rankName).join(" ") || "none"}`).join("; ")
    : `${counted(cards.length, "card")}, face down`;
  const seen = open
    ? suits.map(({ suit, held }) => make("p", {}, suitSymbol(suit), held.map(rank)))
    : make("p", { class: "backs" }, cards.map(() => make("i")));
  const label = [name, role].filter(Boolean).join(", ");
  return make(
    "div",
    { class: open ? "holding" : "holding face-down", role: "img", "aria-label": `${label}: ${heard}` },
    make("p", { class: "seat-name" }, make("b", {}, name), role && [" ", make("small", {}, role)]),
    seen,
  );
}

/** The four hands, before there is a contract. @param {string[][]} hands @param {number} bottom the seat nearest to her */
export function dealtFelt(hands, bottom) {
  const holdings = EDGES.map((edge, steps) => {
    const element = holding(seatAfter(bottom, steps), hands[seatAfter(bottom, steps)], "");
    element.classList.add(`at-${edge}`);
    return element;
  });
  return make("div", { class: "felt dealt" }, holdings);
}

/** @param {import("./rules.js").Trick} trick @param {number[]} seats from the bottom @param {string} fresh */
function trickOnTable(trick, seats, fresh) {
  const heard = trick.cards.map((card, place) => `${SEAT_NAMES[seatAfter(trick.leader, place)]} ${cardName(card)}`);
  const over = trick.cards.length === 4;
  const label = `${over ? "Last" : "This"} trick: ${heard.join(", ") || "no card yet"}`;
  return make(
    "div",
    { class: "trick", role: "img", "aria-label": label },
    seats.map((seat, edge) => {
      const card = playedBy(trick, seat);
      const state = (card === fresh ? " fresh" : "") + (!over ? "" : seat === trick.winner ? " winner" : " beaten");
      return card && make("span", { class: `played at-${EDGES[edge]}${state}` }, cardFace(card));
    }),
  );
}
