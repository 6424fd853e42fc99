// Looking back: the cards that cost a trick, and the tricks as they were played.

import { button, make } from "../base/dom.js";
import { SEAT_NAMES, cardText, seatAfter, spoken } from "./cards.js";
import { counted } from "./contract.js";
import { playedBy } from "./rules.js";

/** @typedef {import("./best-play.js").CostlyCard} CostlyCard */

const MOST_ALTERNATIVES = 4;

/** @param {string[]} cards */
function anyOf(cards) {
  const named = cards.slice(0, MOST_ALTERNATIVES);
  const more = cards.length - named.length;
  const parts = [...named.map(cardText), ...(more ? [counted(more, "other")] : [])];
  return parts.map((part, index) => [index > 0 && (index < parts.length - 1 ? ", " : " or "), part]);
}

/**
 * @param {CostlyCard[]} costly
 * @param {(index: number) => void} goBefore shows the position in which a card was played
 */
export function costList(costly, goBefore) {
  if (!costly.length) return make("p", {}, "No card cost a trick.");
  const items = costly.map(({ index, card, seat, tricks, better }) => {
    const trick = `Trick ${Math.floor(index / 4) + 1}`;
    return make(
      "li",
      {},
      make(
        "p",
        {},
        make("b", {}, `${trick}: `),
        [`${SEAT_NAMES[seat]}’s `, cardText(card), ` cost ${tricks === 1 ? "a trick" : `${tricks} tricks`}. `],
        ["Better was ", anyOf(better), "."],
      ),
      button(spoken("See why", `See why: ${trick}, ${SEAT_NAMES[seat]}`), () => goBefore(index)),
    );
  });
  return [
    make("ul", { class: "costs" }, items),
    make("p", { class: "muted" }, "This is judged with all four hands in view. A card that cost may still have been the sensible one."),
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
  return make(
    "table",
    { class: "tricks" },
    make("caption", {}, "Tricks played ", make("span", { class: "muted" }, "Leads are underlined, winners bold.")),
    make("thead", {}, make("tr", {}, make("th", {}, spoken("", "Trick")), seats.map((seat) => make("th", {}, SEAT_NAMES[seat])))),
    make(
      "tbody",
      {},
      tricks.map((trick, index) =>
        make("tr", {}, make("th", { scope: "row" }, index + 1), seats.map((seat) => cell(trick, seat))),
      ),
    ),
  );
}
