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
  const { declarer } = sitting.game.contract;
  const role = seat === sitting.seat ? "you" : seat === seatAfter(declarer, 2) ? "dummy" : "";
  const name = SEAT_NAMES[seat];
  // Afterwards, everyone wants to see the whole deal.
  const cards = sitting.finished ? sitting.game.hands[seat] : hands[seat];
  const open = sitting.finished || sitting.sees(seat);
  const suits = Array.from(SUITS, (suit) => ({ suit, held: inSuit(cards, suit) }));
  const heard = open
    ? suits.map(({ suit, held }) => `${SUIT_NAMES[suit]} ${held.map(rankName).join(" ") || "none"}`).join("; ")
    : `${counted(cards.length, "card")}, face down`;
  const seen = open
    ? suits.map(({ suit, held }) => make("p", {}, suitSymbol(suit), held.map(rank)))
    : make("p", { class: "backs" }, cards.map(() => make("i")));
  return make(
    "div",
    {
      class: `holding at-${edge}${seat === turn && !sitting.finished ? " to-play" : ""}`,
      role: "img",
      "aria-label": `${name}${role && ", " + role}: ${heard}`,
    },
    make("p", { class: "seat-name" }, make("b", {}, name), role && [" ", make("small", {}, role)]),
    seen,
  );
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
