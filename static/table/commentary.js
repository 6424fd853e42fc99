// What the table says about the play.

import { make } from "../base/dom.js";
import { SEAT_NAMES, cardName, seatAfter, sideName } from "./cards.js";
import { counted, declarerScore, resultWords } from "./contract.js";
import { trickShown } from "./rules.js";

/** @typedef {import("./sitting.js").Sitting} Sitting */

/** @param {Sitting} sitting */
export function whoseTurn(sitting) {
  const { position, seat } = sitting;
  const verb = position.trick.cards.length ? "play" : "lead";
  if (sitting.finished) return "The hand is over.";
  if (position.turn === seat) return `Your turn to ${verb}.`;
  if (seat !== null && sitting.plays(position.turn)) return `Your turn to ${verb} from dummy.`;
  return `${SEAT_NAMES[position.turn]} to ${verb}.`;
}

/** Nothing in the middle of a trick. @param {Sitting} sitting */
export function whoWon({ position, seat }) {
  const { cards, winner } = trickShown(position);
  return cards.length === 4 ? `${winner === seat ? "You" : SEAT_NAMES[winner]} won the trick. ` : "";
}

/** For a screen reader. @param {Sitting} sitting */
export function lastCard({ position }) {
  const { cards, leader } = trickShown(position);
  return `${SEAT_NAMES[seatAfter(leader, cards.length - 1)]}: ${cardName(cards[cards.length - 1])}. `;
}

/** @param {Sitting} sitting @param {boolean} vulnerable declarer's side */
export function finalScore({ game: { contract }, position: { won } }, vulnerable) {
  const score = declarerScore(contract, won, vulnerable);
  const result = resultWords(contract, won).replace("makes", "Made").replace("down", "Down");
  const scorer = sideName(seatAfter(contract.declarer, score < 0 ? 1 : 0));
  return make(
    "p",
    { class: "final" },
    make("b", {}, `${result}. `),
    `${SEAT_NAMES[contract.declarer]} took ${counted(won, "trick")}. ${scorer} score ${Math.abs(score)}.`,
  );
}

/** In place of whose turn it is. @param {Sitting} sitting @param {number | null} claimed declarer's tricks */
export function theClaim({ game }, claimed) {
  if (claimed === null) return "The recorded play stops here.";
  return `Claimed here: ${counted(claimed, "trick")} for ${SEAT_NAMES[game.contract.declarer]}.`;
}

/** At the end of a line that is not the recorded one. @param {Sitting} sitting @param {number} costly how many cards cost */
export function howItWent({ seat, shared }, costly) {
  if (costly) return `${counted(costly, "card")} cost a trick: see the list.`;
  if (seat !== null) return "Well played! You gave nothing away.";
  return shared ? `From trick ${Math.floor(shared / 4) + 1}, that was best play.` : "That was best play throughout.";
}
