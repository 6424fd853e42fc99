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
  sameSide,
  seatAfter,
  spoken,
  suitSymbol,
} from "./cards.js";
import { costlyCards, decidingCard } from "./best-play.js";
import { someTricks, writeAddress } from "./contract.js";
import { playedBy, positionAfter } from "./rules.js";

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
 * A line of play to go over.
 * @typedef {object} Account
 * @property {string} key the board's
 * @property {import("./rules.js").Game} game
 * @property {string[]} line
 * @property {number | null} claimed declarer's tricks, if it ended with a claim
 * @property {(seat: number, index: number) => boolean} judged which of its cards to look at
 * @property {string} none what to say if none of those cost
 */

/**
 * The cards that cost a trick, and the list that shows them.
 * @param {import("./solver.js").Solver} solver
 * @param {Account} account
 * @param {(label: Child, index: number) => Child} seeWhy makes what leads to the position in which a card was played
 */
export async function costList(solver, { key, game, line, claimed, judged, none }, seeWhy) {
  const costly = await costlyCards(solver, game, line, judged);
  if (!costly.length) return { costly, list: make("p", {}, none) };
  const deciding = await decidingCard(solver, positionAfter(game, line), costly, claimed);
  const items = costly.map((each) => {
    const { index, card, seat, tricks, better } = each;
    const trick = `Trick ${Math.floor(index / 4) + 1}`;
    const cost = [`${SEAT_NAMES[seat]}’s `, cardText(card), ` cost ${someTricks(tricks)}`];
    const outcome = sameSide(seat, game.contract.declarer) ? "This lost the contract." : "This let the contract make.";
    const mark = each === deciding && [make("strong", {}, outcome), " "];
    // The leader saw one hand, so no lead is called better on sight of all four.
    const href = writeAddress("leads", key, game.contract, [card]);
    const [words, way] = index
      ? [[". ", mark, "Better:\u00a0", anyOf(better), "."], seeWhy(spoken("See why", `See why: ${trick}, ${SEAT_NAMES[seat]}`), index)]
      : [[", as the cards lay. ", mark], make("a", { class: "button", href }, "Was it a sound lead?")];
    return make("li", { class: mark && "deciding" }, make("p", {}, make("b", {}, `${trick}: `), cost, words), way);
  });
  return { costly, list: [make("ul", { class: "costs" }, items), make("p", { class: "muted" }, HINDSIGHT)] };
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
