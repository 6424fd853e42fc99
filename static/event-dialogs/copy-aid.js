// The copy-and-paste aid: a board's hands in the forms that people paste into mail, documents and solvers.

import { button, fill, make, press } from "../base/dom.js";
import { copyFrom } from "../event/clipboard.js";
import { SEAT_NAMES } from "../event/page.js";
import { openDialog } from "./dialog.js";

/** @import { Board, Hands } from "../event/page.js" */
/** @typedef {[title: string, text: string, look?: string | HTMLElement]} Format */

const SYMBOLS = [..."♠♥♦♣"];
const LETTERS = [..."SHDC"];
/** @type {Record<string, string>} */
const VULNERABLE = { None: "None", NS: "N-S", EW: "E-W", All: "Both" };

/** @param {string[]} hand */
const suitLines = (hand, marks = SYMBOLS) =>
  hand.map((ranks, suit) => `${marks[suit]} ${ranks.replace("T", "10") || "-"}`);

/** @param {string[]} hand */
const withSymbols = (hand) =>
  suitLines(hand)
    .map((line) => line.replace(" ", ""))
    .join(" ");

/** Set blocks of lines side by side, each starting at its own column. @param {[number, string[]][]} blocks */
function sideBySide(...blocks) {
  const height = Math.max(...blocks.map(([, lines]) => lines.length));
  /** @param {number} row */
  const line = (row) =>
    blocks.reduce((text, [column, lines]) => text.padEnd(column) + (lines[row] || ""), "");
  return Array.from({ length: height }, (_, row) => line(row).trimEnd()).join("\n");
}

/** @param {string[]} lines */
const widthOf = (lines) => Math.max(...lines.map((line) => line.length)) + 2;

/** @param {Hands} hands @param {string} seats */
function handFormats(hands, seats) {
  /** @param {string} seat @param {string} text */
  const named = (seat, text) => (seats.length > 1 ? `${SEAT_NAMES[seat]}: ${text}` : text);
  /** @param {(hand: string[]) => string} write */
  const oneLine = (write) => [...seats].map((seat) => named(seat, write(hands[seat]))).join("\n");
  /** @type {Format[]} */
  const formats = [
    [
      "On one line, with symbols",
      oneLine(withSymbols),
      "one-line",
    ],
    [
      "On one line, without symbols",
      oneLine((hand) =>
        suitLines(hand, LETTERS)
          .map((line) => line.replace(" ", ":"))
          .join(" "),
      ),
      "one-line",
    ],
  ];
  const [left, right] = [...seats].map((seat) => [SEAT_NAMES[seat], ...suitLines(hands[seat])]);
  if (seats.length === 1) formats.push(["Vertically", left.slice(1).join("\n")]);
  if (seats.length === 2) formats.push(["Vertically", sideBySide([0, left], [widthOf(left) + 2, right])]);
  return formats;
}

/** @param {Board} board @param {Hands} hands @returns {Format[]} */
function dealFormats({ number, dealer, vulnerable }, hands) {
  /** @param {string} seats */
  const dotted = (seats) => [...seats].map((seat) => hands[seat].join(".")).join(" ");
  const [north, east, south, west] = Object.values(hands).map((hand) => suitLines(hand));
  const conditions = [`Board ${number}`, `Dealer ${dealer}`, `Vul ${vulnerable.replace("All", "Both")}`];
  const middle = widthOf(conditions);
  const diagram = [
    sideBySide([0, conditions], [middle, north]),
    sideBySide([0, west], [Math.max(2 * middle, widthOf(west)), east]),
    sideBySide([middle, south]),
  ];
  /** @param {string[]} lines */
  const cell = (lines) =>
    make(
      "td",
      { style: "vertical-align:top" },
      lines.map((line, index) => [index && make("br"), line]),
    );
  const rows = [
    [conditions, ["North", ...north], []],
    [["West", ...west], [], ["East", ...east]],
    [[], ["South", ...south], []],
  ];
  // Nothing here depends on columns, which a proportional font would spoil.
  const letter = [
    `Board ${number}. ${SEAT_NAMES[dealer]} deals. ${VULNERABLE[vulnerable]} vulnerable.`,
    ...Object.entries(SEAT_NAMES).map(([seat, name]) => `${name}: ${withSymbols(hands[seat])}`),
  ].join("\n");
  const tags = { Board: number, Dealer: dealer, Vulnerable: vulnerable, Deal: `N:${dotted("NESW")}` };
  return [
    ["For an e-mail", letter, "one-line"],
    [
      "Diagram as a table",
      letter,
      make(
        "table",
        {},
        make(
          "tbody",
          {},
          rows.map((row) => make("tr", {}, row.map(cell))),
        ),
      ),
    ],
    ["Diagram as text, for a fixed-width font", diagram.join("\n")],
    ["For solvers: West, North, East, South", dotted("WNES"), "one-line"],
    [
      "PBN",
      Object.entries(tags)
        .map(([tag, value]) => `[${tag} "${value}"]`)
        .join("\n"),
      "one-line",
    ],
  ];
}

/** `look` is a table to show and copy in place of the text, or the text's class. @param {Format} format */
function formatView([title, text, look]) {
  const table = look instanceof Element ? look : null;
  const shown = table || make("pre", { class: typeof look === "string" && look, tabindex: !look && "0" }, text);
  const copy = button("Copy", () => copyFrom(copy, shown, text, table ? table.outerHTML : undefined));
  copy.setAttribute("aria-label", `Copy: ${title}`);
  return make("section", { class: "format" }, make("div", {}, make("h4", {}, title), copy), shown);
}

/** @param {Board} board @param {Hands} hands */
export function openCopyAid(board, hands) {
  const chosen = make("div");
  /** @type {Record<string, string>} */
  const choices = {
    "N-S": "NS",
    "E-W": "WE",
    North: "N",
    East: "E",
    South: "S",
    West: "W",
  };
  const buttons = Object.keys(choices).map((label) => button(label, () => pick(label)));
  /** @param {string} label */
  function pick(label) {
    fill(chosen, handFormats(hands, choices[label]).map(formatView));
    press(buttons, Object.keys(choices).indexOf(label));
  }
  pick("N-S");
  openDialog(
    "copy-aid",
    `Copy board ${board.number}`,
    make("h3", {}, "The whole deal"),
    dealFormats(board, hands).map(formatView),
    make("h3", {}, "Some of the hands"),
    make("div", { class: "actions", role: "group", "aria-label": "Which hands" }, buttons),
    chosen,
  );
}
