// A pair's scorecard: its result, all its boards at a glance, where its score came from, and each board.

import { all, attribute, make, one } from "../base/dom.js";
import { findMe, recallMe } from "../base/people.js";
import { boardOf, data, entries, figuresOf, isTeammates, linesOf, playerNames } from "../event/page.js";
import { boardsTable } from "./board-list.js";
import { accountOf, noteOn } from "./coaching.js";
import { barOf, contractOf, figureOf, withSuits } from "./parts.js";
import { reviewAddress } from "./review.js";
import { matchSheets } from "./team-matches.js";

/** @import { Entry, Line, Sheet } from "../event/page.js" */

const MARKED_FROM = 40; // of swing: 70% or 30%, or about 5 IMPs

/** Points in the few characters that a square has room for. @param {string} points */
function shortened(points) {
  if (!points.includes(".")) return points || "–";
  const size = Math.abs(Number(points));
  return points.replace(/[\d.]+/, size.toFixed(size < 9.95 ? 1 : 0));
}

/** A square for each board, which opens it in the review. @param {Entry} entry @param {Line[]} lines */
function strip(entry, lines) {
  // A team has a board at two tables. Its square leads to the visitor's own.
  /** @param {Line} line */
  const standsFor = (line) => {
    const both = lines.filter(({ board }) => board === line.board);
    const twice = both.length === 2 && both[0].side !== both[1].side;
    return !twice || line === (both.find((each) => !isTeammates(entry, each)) || both[0]);
  };
  const squares = lines.filter(standsFor).map((line) => {
    const { number } = boardOf(line.board);
    const swing = line.swing || 0;
    const figure = line.percent || shortened(line.points);
    const arrow = Math.abs(swing) >= MARKED_FROM && (swing > 0 ? "▲" : "▼");
    return make(
      "a",
      {
        href: reviewAddress(entry, lines, line),
        class: swing < 0 && "below",
        style: `--size:${Math.min(Math.abs(swing), 100)}`,
        "aria-label": `Review ${number}: ${figureOf(line) || line.score}`,
      },
      make("span", {}, number, arrow && make("i", {}, arrow)),
      make("b", {}, figure),
    );
  });
  return make("nav", { class: "strip", "aria-label": "Each board’s result" }, squares);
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

/** Where the score came from, and the boards most worth a look. @param {Entry} entry @param {Line[]} lines */
function sessionAccount(entry, lines) {
  const account = accountOf(entry);
  if (!account) return null;
  const rows = account.lines.map(([label, figure, swing]) =>
    make("tr", {}, make("th", { scope: "row" }, label), make("td", { class: "swing" }, barOf(swing)), make("td", { class: "number" }, figure)),
  );
  const [basis, total] = account.total;
  const sum = make("tr", {}, make("th", { scope: "row", colspan: "2" }, basis), make("td", { class: "number" }, total));
  const picks = account.lookAt.map((at) => {
    const line = lines[at];
    const heading = [make("b", {}, `Board ${boardOf(line.board).number}`), " ", make("span", {}, contractOf(line)), " "];
    return make(
      "a",
      { href: reviewAddress(entry, lines, line) },
      make("span", { class: "heading" }, heading, make("b", { class: "number" }, noteOn(line).againstField || figureOf(line))),
      " ",
      isTeammates(entry, line) ? `Your teammates’ table: ${noteOn(line).label.toLowerCase()}.` : withSuits(noteOn(line).sentence),
    );
  });
  // Her own page adds up such accounts. They are a pair's, from games with contracts.
  const me = entry.players.length === 2 && lines.some(({ declared }) => declared !== null) && findMe(entry.players, recallMe());
  const tip = me && data.tips[`${entry.id}.${entry.players.indexOf(me)}`];
  const herPage = tip && tip.link;
  return make(
    "div",
    { class: "coaching" },
    make(
      "section",
      { id: "account", class: "card" },
      make("h2", {}, "Where the score came from"),
      make("p", {}, account.headline),
      make("table", {}, make("tbody", {}, rows), make("tfoot", {}, sum)),
      make("details", { class: "fold" }, make("summary", {}, "What these figures mean"), make("p", { class: "muted" }, account.method)),
      herPage && make("a", { class: "your-year", href: `${herPage[1]}#practice` }, "Your year, and what to practice"),
    ),
    picks.length && make("section", { id: "worth-a-look", class: "card" }, make("h2", {}, "Worth a look"), picks),
  );
}

/** @param {Entry} entry @returns {Sheet} */
export function scorecard(entry) {
  const lines = linesOf(entry);
  const details = entry.details.map(([label, text]) => [make("span", {}, make("span", { class: "muted" }, label), " ", text), " "]);
  const review = `Go over the game${entry.players.length === 2 ? " with partner" : ""}`;
  return {
    title: playerNames(entry.players) || entry.title,
    subtitle: entry.title,
    entry: entry.id,
    parts: [
      make(
        "div",
        { class: "card summary" },
        figuresOf(entry),
        lines.length && strip(entry, lines),
        lines.length && make("a", { class: "button primary", href: `#review-${entry.id}` }, review),
        details.length && make("p", { class: "details" }, details),
        [entry.award, entry.note].map((note) => note && make("p", { class: "muted footnote" }, note)),
        // That the results are provisional, or that some boards are held back.
        all(".event-heading .notice").map((notice) => make("p", { class: "footnote" }, notice.textContent)),
      ),
      sessionAccount(entry, lines),
      matchSheets(entry) || [matchesTable(entry), lines.length && boardsTable(entry, lines)],
    ],
  };
}
