// A pair's scorecard.

import { all, attribute, button, fill, make, maybe, one, press } from "../base/dom.js";
import { boardOf, data, entries, figuresOf, linesOf, playerNames, remember, remembered, SIDE_NAMES } from "../event/page.js";
import { barOf, copyOfContents, leadLabel } from "./parts.js";
import { matchSheets } from "./team-matches.js";

/** @import { Child } from "../base/dom.js" */
/** @import { Entry, Line, Sheet } from "../event/page.js" */

const INSIGHTS_TITLE = `Where the ${data.pointsHeading === "IMPs" ? "IMPs" : "matchpoints"} went`;
/** @param {Line} line */
const opponentsCell = ({ result, side }) => maybe(side === "ns" ? "td.ew" : "td.ns", result);

/** "+2" becomes "2 tricks more than ...". @param {string} signed @param {string} yardstick */
function tricksInWords(signed, yardstick) {
  const figure = Number(signed);
  const size = Math.abs(figure);
  if (!size) return `As many tricks as ${yardstick}`;
  return `${size} trick${size === 1 ? "" : "s"} ${figure > 0 ? "more" : "fewer"} than ${yardstick}`;
}

/** @param {string} text */
const wideOnly = (text) => text && make("span", { class: "wide-only" }, text);

/**
 * `label` stands before a cell on a narrow screen, where the headings are not shown.
 * @type {{heading: string, kind: string, label?: (line: Line) => string, cell: (line: Line) => Child}[]}
 */
const SCORECARD_COLUMNS = [
  { heading: "Side", kind: "side", cell: (line) => SIDE_NAMES[line.side] },
  {
    heading: "Partner",
    kind: "opponents ns",
    label: () => "With",
    cell: ({ cell, link }) => all("a", cell).flatMap((each) => (each === link ? [] : [each.cloneNode(true)])),
  },
  {
    heading: "Opponents",
    kind: "opponents ew",
    label: (line) => `${SIDE_NAMES[line.side]} against`,
    cell: (line) => copyOfContents(opponentsCell(line)),
  },
  { heading: "Contract", kind: "contract", cell: (line) => copyOfContents(maybe("td.contract", line.result)) },
  {
    heading: "Lead",
    kind: "lead",
    cell(line) {
      const lead = copyOfContents(maybe("td.lead", line.result));
      return lead.length ? [make("span", { class: "muted" }, leadLabel(line)), " ", lead] : [];
    },
  },
  { heading: "Score", kind: "score number", cell: (line) => line.score },
  {
    heading: data.pointsHeading,
    kind: "points number",
    label: () => data.pointsHeading,
    cell: (line) => line.points,
  },
  { heading: "Percent", kind: "percent number", cell: (line) => line.percent },
  { heading: "Bottom to top", kind: "swing", cell: barOf },
  {
    heading: "Usual contract",
    kind: "extra usual",
    label: () => "Usual contract:",
    cell: (line) => copyOfContents(maybe(".usual", line.board)),
  },
  {
    heading: "Par would score",
    kind: "extra par-percent number",
    label: () => "Par would score",
    cell: (line) => line.parPercent,
  },
  {
    heading: "Tricks v others",
    kind: "extra over-others number",
    label: (line) => tricksInWords(line.overOthers, "other tables"),
    cell: (line) => wideOnly(line.overOthers),
  },
  {
    heading: "Tricks v DD",
    kind: "extra over-dd number",
    label: (line) => tricksInWords(line.overDoubleDummy, "double dummy"),
    cell: (line) => wideOnly(line.overDoubleDummy),
  },
];

/** @param {Line[]} lines */
function boardsTable(lines) {
  /** @param {Child} cell */
  const filled = (cell) => (Array.isArray(cell) ? cell.length > 0 : Boolean(cell));
  const columns = SCORECARD_COLUMNS.filter((column) => lines.some((line) => filled(column.cell(line))));
  const rows = lines.map((line) => {
    const { number } = boardOf(line.board);
    const link = make("a", { href: `#${line.board.id}`, "aria-label": `Board ${number}` }, number);
    const extras = columns.some(({ kind, cell }) => kind.startsWith("extra") && filled(cell(line)));
    const cells = columns.map(({ kind, label, cell }) =>
      make("td", { class: kind, "data-label": label && label(line) }, cell(line)),
    );
    return {
      swing: line.swing === null ? -Number.MAX_VALUE : line.swing,
      element: make("tr", { class: extras && "with-extras" }, make("th", { scope: "row", class: "board-number" }, link), cells),
    };
  });
  const body = make("tbody");
  const orders = ["board", "result"];
  const buttons = orders.map((order) => button(`By ${order}`, () => sort(order)));
  /** @param {string} order */
  function sort(order) {
    const sorted = order === "result" ? [...rows].sort((a, b) => b.swing - a.swing || rows.indexOf(a) - rows.indexOf(b)) : rows;
    fill(body, sorted.map((row) => row.element));
    press(buttons, orders.indexOf(order));
    remember({ order });
  }
  sort(remembered("order") === "result" ? "result" : "board");
  const headings = columns.map(({ heading, kind }) => make("th", { class: kind }, heading));
  const compared = lines.some((line) => line.overOthers || line.overDoubleDummy);
  return [
    make(
      "div",
      { class: "section-heading" },
      make("h2", {}, "Board by board"),
      make("div", { class: "actions", role: "group", "aria-label": "Sort" }, buttons),
    ),
    make(
      "div",
      { class: "card" },
      make(
        "table",
        { class: ["scorecard", ...columns.map(({ kind }) => `with-${kind.split(" ")[0]}`)].join(" ") },
        make("thead", {}, make("tr", {}, make("th", {}, "Board"), headings)),
        body,
      ),
    ),
    make(
      "p",
      { class: "muted footnote" },
      "Scores are from this side’s view. ",
      compared && [
        "Tricks are this side’s, as declarer or defenders, so more is always better. ",
        wideOnly("DD is double dummy. "),
      ],
      maybe("mark", body) && "A lead marked ? or ✗ was not in the leader’s hand.",
    ),
  ];
}

/** @param {Entry} entry */
function matchesTable(entry) {
  /** @param {string} id */
  const rowOf = (id) => all(".rounds tbody tr").find((each) => each.dataset.entry === id);
  const row = rowOf(entry.id);
  if (!row) return [];
  const rows = all(".match", row).map((match) => {
    const opponent = entries.get(attribute(match, "data-opponent"));
    const name = opponent
      ? [
          make("a", { href: `#pair-${opponent.id}` }, opponent.title),
          make("div", {}, one(".names a", rowOf(opponent.id)).textContent),
        ]
      : match.children[0].textContent;
    return make(
      "tr",
      {},
      make("th", { scope: "row" }, attribute(/** @type {Element} */ (match.parentNode), "data-round")),
      make("td", { class: "names" }, name),
      [".imps", "b"].map((part) => make("td", { class: "number" }, one(part, match).textContent)),
    );
  });
  const headings = ["Rd", "Opponents", "IMPs", "Result"].map((text, index) =>
    make("th", { class: index > 1 && "number" }, text),
  );
  return [
    make("h2", {}, "Match by match"),
    make(
      "div",
      { class: "card" },
      make(
        "table",
        { class: "match-list" },
        make("thead", {}, make("tr", {}, headings)),
        make("tbody", {}, rows),
      ),
    ),
  ];
}

/** @param {Entry} entry @param {Line[]} lines */
function insightsOf(entry, lines) {
  if (!entry.insights.length) return [];
  const cards = entry.insights.map(([title, figure, basis, remarks]) =>
    make(
      "div",
      { class: "card" },
      make("h3", {}, title),
      make("p", {}, make("b", {}, figure), " ", make("span", { class: "muted" }, basis)),
      remarks.map((remark) => make("p", {}, remark)),
    ),
  );
  const solved = lines.some((line) => line.parPercent || line.overDoubleDummy);
  return make(
    "section",
    { id: "insights" },
    make("h2", {}, INSIGHTS_TITLE),
    make("div", { class: "insights" }, cards),
    solved &&
      make(
        "p",
        { class: "muted footnote" },
        "Double dummy and par assume that everyone can see all four hands. They show what was possible, not what anyone should have done.",
      ),
  );
}

/** @param {Entry} entry @returns {Sheet} */
export function scorecard(entry) {
  const lines = linesOf(entry);
  const details = entry.details.map(([label, text]) =>
    make("span", {}, make("span", { class: "muted" }, label), " ", text),
  );
  return {
    title: playerNames(entry.players) || entry.title,
    subtitle: entry.title,
    entry: entry.id,
    parts: [
      make(
        "div",
        { class: "card summary" },
        figuresOf(entry),
        details.length && make("p", { class: "details" }, details),
        [entry.award, entry.note].map((note) => note && make("p", { class: "muted footnote" }, note)),
        make(
          "div",
          { class: "actions" },
          lines.length && make("a", { class: "button primary", href: `#review-${entry.id}` }, `Go over the game${entry.players.length === 2 ? " with partner" : ""}`),
          entry.insights.length && button(`${INSIGHTS_TITLE} ↓`, () => one("#insights").scrollIntoView(), "quiet to-insights"),
        ),
      ),
      insightsOf(entry, lines),
      matchSheets(entry) || [matchesTable(entry), lines.length && boardsTable(lines)],
    ],
  };
}
