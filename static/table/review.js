// Looking back: the cards that cost a trick, and the tricks as they were played.

import { make } from "../base/dom.js";
import {
  SEATS,
  SEAT_NAMES,
  SUITS,
  cardName,
  cardText,
  inSuit,
  rankText,
  seatAfter,
  spoken,
  suitSymbol,
} from "./cards.js";
import { playedBy } from "./rules.js";

/** @import { Child } from "../base/dom.js" */
/** @typedef {import("./best-play.js").CostlyCard} CostlyCard */

const HINDSIGHT = "This is judged with all four hands in view. A card that cost may still have been the sensible one.";

/** "♠10 9 2 or ♥A". @param {string[]} cards */
function anyOf(cards) {
  const suits = Array.from(SUITS, (suit) => inSuit(cards, suit)).filter((held) => held.length);
  const seen = suits.map((held, index) => [
    index > 0 && (index < suits.length - 1 ? ", " : " or "),
    suitSymbol(held[0][0]),
    held.map(rankText).join("\u00a0"),
  ]);
  return spoken(seen, cards.map(cardName).join(" or "));
}

/**
 * @param {CostlyCard[]} costly
 * @param {(label: Child, index: number) => Child} seeWhy makes what leads to the position in which a card was played
 * @param {string} none what to say if no card cost
 */
export function costList(costly, seeWhy, none = "No card cost a trick.") {
  if (!costly.length) return make("p", {}, none);
  const items = costly.map(({ index, card, seat, tricks, better }) => {
    const trick = `Trick ${Math.floor(index / 4) + 1}`;
    return make(
      "li",
      {},
      make(
        "p",
        {},
        make("b", {}, `${trick}: `),
        [`${SEAT_NAMES[seat]}’s `, cardText(card), ` cost ${tricks === 1 ? "a trick" : tricks + " tricks"}. `],
        ["Better: ", anyOf(better), "."],
      ),
      seeWhy(spoken("See why", `See why: ${trick}, ${SEAT_NAMES[seat]}`), index),
    );
  });
  return [
    make("ul", { class: "costs" }, items),
    make("p", { class: "muted" }, HINDSIGHT),
  ];
}

/** @param {import("./rules.js").Position} position @param {CostlyCard[]} costly */
export function trickList({ game, tricks }, costly) {
  if (!tricks.length) return null;
  const seats = [1, 2, 3, 0].map((steps) => seatAfter(game.contract.declarer, steps));
  /** @param {import("./rules.js").Trick} trick @param {number} seat */
  const cell = (trick, seat) => {
    const card = playedBy(trick, seat) || "";
    const cost = costly.some((each) => each.card === card);
    const marks = [seat === trick.leader && "led", seat === trick.winner && "won", cost && "cost"].filter(Boolean);
    const heard = make("span", { class: "visually-hidden" }, marks.map((mark) => `, ${mark}`));
    return make("td", { class: marks.map((mark) => `it-${mark}`).join(" ") }, cardText(card), heard);
  };
  const headings = [spoken("", "Trick"), ...seats.map((seat) => spoken(SEATS[seat], SEAT_NAMES[seat]))];
  return make(
    "table",
    { class: "tricks" },
    make("caption", {}, "Tricks played ", make("span", { class: "muted" }, "Leads are underlined, winners bold.")),
    make("thead", {}, make("tr", {}, headings.map((heading) => make("th", {}, heading)))),
    make(
      "tbody",
      {},
      tricks.map((trick, index) =>
        make("tr", {}, make("th", { scope: "row" }, index + 1), seats.map((seat) => cell(trick, seat))),
      ),
    ),
  );
}
