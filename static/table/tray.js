// The cards that can be played next, large enough for a thumb, each with what it leads to.

import { all, attribute, fill, make, one } from "../base/dom.js";
import { bestCards } from "./best-play.js";
import { cardFace, cardName } from "./cards.js";
import { resultFigure, resultWords } from "./contract.js";

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export class Tray {
  /** @param {(card: string) => void} play */
  constructor(play) {
    this.play = play;
    this.element = make("div", { class: "tray", role: "group", tabindex: "-1", "aria-label": "Cards to play" });
    this.element.addEventListener("keydown", (event) => this.onKey(event));
  }

  get cards() {
    return all("[data-card]", this.element);
  }

  /**
   * Lay out cards, or say something in their place. The keyboard stays in the tray if it was there.
   * @param {string[]} cards
   * @param {import("../base/dom.js").Child} [instead]
   */
  show(cards, instead) {
    const hadFocus = this.element.contains(document.activeElement);
    fill(this.element, cards.map((card) => this.cardButton(card)), instead);
    this.element.classList.toggle("few", cards.length <= 5);
    if (hadFocus) this.focus();
  }

  focus() {
    (this.cards[0] || this.element).focus({ preventScroll: true });
  }

  /**
   * The buttons are kept, since one may be under her finger.
   * @param {import("./rules.js").Position} position
   * @param {import("./solver.js").Values} values
   */
  showValues(position, values) {
    const { contract } = position.game;
    const best = bestCards(position, values);
    for (const element of this.cards) {
      const card = attribute(element, "data-card");
      const tricks = Number(values.get(card));
      element.setAttribute("data-tricks", String(tricks));
      element.classList.toggle("best", best.includes(card));
      const verdict = best.includes(card) && best.length < values.size ? ", best" : "";
      element.setAttribute("aria-label", `${cardName(card)}: ${resultWords(contract, tricks)}${verdict}`);
      fill(one(".value", element), resultFigure(contract, tricks));
    }
  }

  /** @private @param {string} card */
  cardButton(card) {
    return make(
      "button",
      { type: "button", "data-card": card, "aria-label": cardName(card), onclick: () => this.play(card) },
      cardFace(card),
      make("span", { class: "value" }),
    );
  }

  /** @private @param {KeyboardEvent} event */
  onKey(event) {
    const { cards } = this;
    if (event.key === "Enter" && event.repeat) event.preventDefault();
    if (!(event.key in ARROWS) || !cards.length || event.altKey || event.metaKey) return;
    event.preventDefault();
    const focused = cards.findIndex((card) => card === document.activeElement);
    cards[(focused + ARROWS[event.key] + cards.length) % cards.length].focus();
  }
}
