// The copy-and-paste aid: a board's hands in the forms that people paste into mail, documents and solvers.

import { button, fill, make, press } from "../base/dom.js";
import { openLayer } from "../base/layer.js";
import { copyFrom } from "./clipboard.js";
import { SEAT_NAMES } from "./page.js";

/** @import { Board, Hands } from "./page.js" */
/** @typedef {[title: string, text: string, look?: string | HTMLElement]} Format */

const SYMBOLS = [..."♠♥♦♣"];
const LETTERS = [..."SHDC"];

/** @param {string[]} hand */
const suitLines = (hand, marks = SYMBOLS) =>
  hand.map((ranks, suit) => `${marks[suit]} ${ranks.replace("T", "10") || "-"}`);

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
      oneLine((hand) =>
        suitLines(hand)
          .map((line) => line.replace(" ", ""))
          .join(" "),
      ),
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
    [conditions, north, []],
    [west, [], east],
    [[], south, []],
  ];
  const tags = { Board: number, Dealer: dealer, Vulnerable: vulnerable, Deal: `N:${dotted("NESW")}` };
  return [
    ["Diagram as text", diagram.join("\n")],
    [
      "Diagram as a table",
      diagram.join("\n"),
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

let closeLayer = () => {};

export function closeCopyAid() {
  closeLayer();
  closeLayer = () => {};
}

/** @param {Board} board @param {Hands} hands */
export function openCopyAid(board, hands) {
  const chosen = make("div");
  /** @type {Record<string, string>} */
  const choices = {
    "All four": "NESW",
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
  const dialog = make(
    "div",
    { id: "copy-aid", "aria-labelledby": "copy-title" },
    make(
      "header",
      {},
      make("h2", { id: "copy-title" }, `Copy board ${board.number}`),
      button("Close", closeCopyAid),
    ),
    make("h3", {}, "Hands"),
    make("div", { class: "actions", role: "group", "aria-label": "Which hands" }, buttons),
    chosen,
    make("h3", {}, "The whole deal"),
    dealFormats(board, hands).map(formatView),
  );
  closeLayer = openLayer(dialog, closeCopyAid);
}
