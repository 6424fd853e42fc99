// Choosing a contract to play, and a seat to play it from.

import { button, fill, make, press } from "../base/dom.js";
import { SEAT_NAMES, seatAfter } from "./cards.js";
import { contractText, strainText } from "./contract.js";

/** @typedef {import("./contract.js").Contract} Contract */

/**
 * A bidding box.
 * @param {Contract} first what is chosen to begin with
 * @param {(contract: Contract) => void} choose
 */
export function contractChooser(first, choose) {
  const contract = { ...first };
  const go = button("", () => choose(contract), "primary go");
  const nameChoice = () => fill(go, "Play ", contractText(contract));

  /**
   * @template {keyof Contract} Part
   * @param {string} legend
   * @param {Part} part
   * @param {Contract[Part][]} options
   * @param {(option: Contract[Part]) => import("../base/dom.js").Child} label
   */
  function row(legend, part, options, label) {
    const buttons = options.map((option, index) =>
      button(label(option), () => {
        contract[part] = option;
        press(buttons, index);
        nameChoice();
      }),
    );
    press(buttons, options.indexOf(contract[part]));
    return make("fieldset", {}, make("legend", {}, legend), make("div", { class: `choices of-${part}` }, buttons));
  }

  nameChoice();
  return make(
    "div",
    { class: "chooser" },
    row("Level", "level", [1, 2, 3, 4, 5, 6, 7], String),
    row("Trumps", "strain", ["C", "D", "H", "S", "NT"], strainText),
    row("Declarer", "declarer", [0, 1, 2, 3], (seat) => SEAT_NAMES[seat]),
    row("Doubled", "doubled", ["", "X", "XX"], (doubled) => ["No", "Doubled", "Redoubled"][doubled.length]),
    go,
  );
}

/**
 * @param {Contract} contract
 * @param {(seat: number) => void} choose
 * @param {() => void} cancel
 */
export function seatChooser({ declarer }, choose, cancel) {
  /** @param {number} steps from declarer @param {string} verb @param {string} remark */
  const seatButton = (steps, verb, remark) => {
    const seat = seatAfter(declarer, steps);
    return button([`${verb} as ${SEAT_NAMES[seat]} `, make("small", {}, remark)], () => choose(seat), "seat");
  };
  return make(
    "div",
    { class: "chooser" },
    make("h2", {}, "Try it yourself"),
    make("p", {}, "You see only your own hand and dummy. The computer plays the others, and sees every card."),
    make("p", {}, "Afterwards it shows you any card that cost a trick."),
    seatButton(0, "Declare", "You play dummy’s cards too"),
    seatButton(1, "Defend", "You make the opening lead"),
    seatButton(3, "Defend", "Your partner leads"),
    button("Cancel", cancel),
  );
}
