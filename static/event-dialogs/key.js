// The key to a board's double dummy box.

import { make } from "../base/dom.js";
import { openDialog } from "./dialog.js";

const TERMS = [
  ["4♠", "Either partner can make 4♠."],
  ["3/4♥", "North can make 3♥, and South 4♥. On the E-W line, East comes first and then West."],
  ["2/-♦", "North (or East) can make 2♦. Partner can make nothing in diamonds."],
  ["♦5 NT6", "No contract makes. This side takes 5 tricks in diamonds, and 6 in notrump."],
  ["Par", "Where the bidding would end if neither side could do better. N-S -140 means that East-West score 140."],
  ["LoTT", "The Law of Total Tricks says that the two sides’ tricks add up to their trumps. 16 - 15 = +1 is 16 tricks with 15 trumps: one more than it predicts."],
  ["HCP", "High-card points: 4 for an ace, 3 for a king, 2 for a queen and 1 for a jack."],
  ["cost\u00a01", "Beside a lead: the tricks that it gave away on this layout. The leader could see only one hand, so it may still have been a sound lead."],
];

export function openKey() {
  openDialog(
    "key",
    "Key",
    make("p", {}, make("b", {}, "Double dummy"), " is what happens if everyone sees all four hands and never slips. Tap a contract to see how."),
    make("dl", {}, TERMS.map(([term, meaning]) => [make("dt", {}, term), make("dd", {}, meaning)])),
  );
}
