// A scorecard's list of boards: a table on a wide screen, and two lines to a board on a phone.

import { all, button, fill, make, maybe, press } from "../base/dom.js";
import { boardOf, data, remember, remembered, SIDE_NAMES } from "../event/page.js";
import { noteOn } from "./coaching.js";
import { barOf, copyOfContents, leadLabel, withSuits } from "./parts.js";
import { reviewAddress } from "./review.js";

/** @import { Child } from "../base/dom.js" */
/** @import { Entry, Line } from "../event/page.js" */

const ORDERS = ["board", "result"];

/** @param {Line} line */
const opponentsCell = ({ result, side }) => maybe(side === "ns" ? "td.ew" : "td.ns", result);
/** Words that stand in for a column's heading on a phone. @param {string} text */
const narrowOnly = (text) => make("span", { class: "narrow-only muted" }, text);

/** @type {{heading: string, kind: string, cell: (line: Line, review: string) => Child}[]} */
const COLUMNS = [
  { heading: "Side", kind: "side", cell: (line) => SIDE_NAMES[line.side] },
  {
    heading: "Partner",
    kind: "opponents ns",
    cell({ cell, link }) {
      const partners = all("a", cell).filter((each) => each !== link);
      return partners.length && [narrowOnly("With "), partners.map((each) => each.cloneNode(true))];
    },
  },
  {
    heading: "Opponents",
    kind: "opponents ew",
    cell: (line) => opponentsCell(line) && [narrowOnly(`${SIDE_NAMES[line.side]} against `), copyOfContents(opponentsCell(line))],
  },
  { heading: "Contract", kind: "contract", cell: (line) => copyOfContents(maybe("td.contract", line.result)) },
  {
    heading: "Lead",
    kind: "lead",
    cell(line) {
      const lead = maybe("td.lead > *", line.result);
      return lead && [make("span", { class: "visually-hidden" }, `${leadLabel(line)} `), lead.cloneNode(true)];
    },
  },
  { heading: "Score", kind: "score number", cell: (line) => line.score },
  { heading: data.pointsHeading, kind: "points number", cell: (line) => line.points && [line.points, narrowOnly(` ${data.pointsHeading}`)] },
  { heading: "Percent", kind: "percent number", cell: (line) => line.percent },
  { heading: "Bottom to top", kind: "swing", cell: (line) => barOf(line.swing) },
  {
    heading: "Why",
    kind: "why",
    cell(line, review) {
      const { label, sentence } = noteOn(line);
      return label && make("a", { href: review }, make("span", { class: "narrow-only" }, label), make("span", { class: "wide-only" }, withSuits(sentence)));
    },
  },
];

/** @param {Entry} entry @param {Line[]} lines */
export function boardsTable(entry, lines) {
  /** @param {Child} cell */
  const filled = (cell) => (Array.isArray(cell) ? cell.length > 0 : Boolean(cell));
  const columns = COLUMNS.filter((column) => lines.some((line) => filled(column.cell(line, ""))));
  const rows = lines.map((line, order) => {
    const { number } = boardOf(line.board);
    const link = make("a", { href: `#${line.board.id}`, "aria-label": `Board ${number}` }, number);
    // The spaces keep the cells' words apart where a row is read or copied as one line.
    const cells = columns.map(({ kind, cell }) => [" ", make("td", { class: kind }, cell(line, reviewAddress(entry, lines, line)))]);
    const element = make("tr", {}, make("th", { scope: "row", class: "board-number" }, link), cells);
    const round = all(".opponents", element).map((cell) => cell.textContent).join();
    return { order, element, round, swing: line.swing === null ? -1e6 : line.swing };
  });
  const body = make("tbody");
  const buttons = ORDERS.map((order) => button(`By ${order}`, () => sort(order)));
  /** @param {string} order */
  function sort(order) {
    const sorted = order === "result" ? [...rows].sort((a, b) => b.swing - a.swing || a.order - b.order) : rows;
    sorted.forEach((row, at) => row.element.classList.toggle("same-round", at > 0 && row.round === sorted[at - 1].round));
    fill(body, sorted.map((row) => row.element));
    press(buttons, ORDERS.indexOf(order));
    remember({ order });
  }
  sort(remembered("order") === "result" ? "result" : "board");
  const headings = columns.map(({ heading, kind }) => make("th", { class: kind }, heading));
  const classes = ["scorecard", ...columns.map(({ kind }) => `with-${kind.split(" ")[0]}`)].join(" ");
  return [
    make("div", { class: "section-heading" }, make("h2", {}, "Boards"), make("div", { class: "actions", role: "group", "aria-label": "Sort" }, buttons)),
    make("div", { class: "card" }, make("table", { class: classes }, make("thead", {}, make("tr", {}, make("th", {}, "Board"), headings)), body)),
    maybe("mark", body) && make("p", { class: "muted footnote" }, "A lead marked ? or ✗ was not in the leader’s hand."),
  ];
}
