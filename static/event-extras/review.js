// Going over the game with partner: one entry's boards, a step at a time, from their side of the table.

import { all, attribute, make, maybe, one } from "../base/dom.js";
import { allLines, boardOf, data, earnedOn, keyOf, linesOf, playerNames, SIDE_NAMES } from "../event/page.js";
import { barOf, copyOfContents, leadLabel } from "./parts.js";
import { ownPlay } from "./real-play.js";

/** @import { Entry, Line, Sheet } from "../event/page.js" */

const WORST = "-worst";
// Where each seat is drawn for East-West: East takes South's place.
const TURNED = { "seat-E": "seat-S", "seat-S": "seat-W", "seat-W": "seat-N", "seat-N": "seat-E" };

/**
 * A step's address is `#review-A3E-12`. A team has a board twice, and the second is `12.2`.
 * @param {Entry} entry
 * @param {boolean} worstFirst
 */
function stepsOf(entry, worstFirst) {
  const start = `#review-${encodeURI(entry.id)}`;
  const steps = linesOf(entry).map((line, order, lines) => {
    const earlier = lines.slice(0, order).filter((other) => other.board === line.board).length;
    const address = `${start}-${keyOf(line.board)}${earlier ? "." + (earlier + 1) : ""}${worstFirst ? WORST : ""}`;
    return { line, order, address, swing: line.swing === null ? Number.MAX_VALUE : line.swing };
  });
  return worstFirst ? steps.sort((a, b) => a.swing - b.swing || a.order - b.order) : steps;
}

/** @param {Line} line */
function turnedDiagram({ board, side }) {
  const original = maybe(".diagram", board);
  if (!original) return null;
  const diagram = /** @type {HTMLElement} */ (original.cloneNode(true));
  if (side === "ew") {
    const moves = Object.entries(TURNED).map(([from, to]) => ({ from, to, parts: all(`.${from}`, diagram) }));
    for (const { from, to, parts } of moves) for (const part of parts) part.classList.replace(from, to);
  }
  for (const hand of all(".hand.seat-N, .hand.seat-S", diagram)) hand.classList.add("ours");
  return diagram;
}

/** The address that opens a line's contract at the card table, or "". @param {Line} line */
function tableAddress({ result }) {
  const link = maybe(".contract a", result);
  return link ? attribute(link, "href") : "";
}

/** @param {Line} line */
function ownResult(line) {
  const { result, side, board } = line;
  const [contract, lead] = ["td.contract", "td.lead"].map((cell) => copyOfContents(maybe(cell, result)));
  const opponents = all(side === "ns" ? "td.ew a" : "td.ns a", result);
  const address = tableAddress(line);
  const href = address || `#play-${keyOf(board)}`;
  const play = make("a", { class: "button primary", href }, address ? "Play it again" : "Play the hand");
  return make(
    "section",
    { class: "own" },
    make("p", { class: "earned" }, make("b", {}, earnedOn(line))),
    contract.length + lead.length > 0 &&
      make("p", {}, make("span", { class: "contract" }, contract), " ", lead.length && make("span", {}, `${leadLabel(line)} `, lead)),
    make("p", {}, SIDE_NAMES[side], opponents.length && ` against ${opponents.map((pair) => pair.textContent).join(" and ")}`),
    line.parPercent && make("p", {}, `Par would score ${line.parPercent}`),
    boardOf(board).hands && play,
  );
}

/** What those who held the same cards did: a row for each contract and score, from the best. @param {Line} own */
function field(own) {
  const lines = allLines().filter(({ board, side }) => board === own.board && side === own.side);
  /** @param {Line} line */
  const contractOf = (line) => maybe("td.contract", line.result);
  /** @type {Map<string, Line[]>} */
  const groups = new Map();
  for (const line of lines) {
    const contract = contractOf(line);
    const key = [contract && contract.textContent, line.score, line.points].join();
    groups.set(key, [...(groups.get(key) || []), line]);
  }
  const hasContracts = lines.some(contractOf);
  const rows = [...groups.values()].map((group, order) => {
    const [line] = group;
    const contract = make("td", { class: "contract" }, copyOfContents(contractOf(line)));
    // The tables of a row may have had different leads.
    for (const link of all("a", contract)) {
      link.replaceWith(make("a", { href: tableAddress(line).replace(/-[SHDC].$/, "") }, copyOfContents(link)));
    }
    const row = make(
      "tr",
      { class: group.some(({ cell }) => cell === own.cell) && "mine" },
      hasContracts && contract,
      make("td", { class: "number" }, line.score),
      make("td", { class: "number tables" }, group.length),
      make("td", { class: "number" }, line.percent || line.points),
      make("td", { class: "swing" }, barOf({ ...line, percent: "" })),
    );
    return { row, order, swing: line.swing === null ? -Number.MAX_VALUE : line.swing };
  });
  const figures = [`${SIDE_NAMES[own.side]} score`, "Tables", lines.some((line) => line.percent) ? "%" : data.pointsHeading];
  const headings = [hasContracts && make("th", {}, "Contract"), figures.map((text) => make("th", { class: "number" }, text))];
  return make(
    "section",
    { class: "field" },
    make("h2", {}, "What the field did"),
    make(
      "table",
      {},
      make("thead", {}, make("tr", {}, headings, make("td", { class: "swing" }))),
      make("tbody", {}, rows.sort((a, b) => b.swing - a.swing || a.order - b.order).map(({ row }) => row)),
    ),
    all(".remarks .notice", own.board).map((notice) => notice.cloneNode(true)),
    make("a", { href: `#${own.board.id}` }, "Every table’s result"),
  );
}

/** @param {Entry} entry @param {boolean} worstFirst @param {number} at @returns {Sheet} */
function stepSheet(entry, worstFirst, at) {
  const steps = stepsOf(entry, worstFirst);
  const { line } = steps[at];
  const scorecard = `#pair-${encodeURI(entry.id)}`;
  /** @param {string} selector */
  const copy = (selector) => all(selector, line.board).map((part) => part.cloneNode(true));
  const [previous, next] = [steps[at - 1], steps[at + 1]];
  const turns = make(
    "nav",
    { class: "turns", "aria-label": "Boards" },
    // On the first step it stays, so that "Next" is the same stop for the keyboard on every step.
    make("a", { class: "button step", rel: "prev", href: (previous || steps[at]).address, "aria-disabled": !previous && "true" }, "← Previous"),
    make("span", { role: "status" }, `${at + 1} of ${steps.length}`),
    next
      ? make("a", { class: "button primary step", rel: "next", href: next.address, "aria-describedby": "sheet-title" }, "Next →")
      : make("a", { class: "button primary back", href: scorecard }, "Finish"),
  );
  const card = make(
    "div",
    { class: "review card" },
    make("div", { class: "dealt" }, copy(".conditions"), copy(".director-note"), turnedDiagram(line)),
    make("div", { class: "played" }, make("div", { class: "our-table" }, ownResult(line), ownPlay(line)), field(line)),
    copy(".analysis"),
  );
  // The table is turned as the diagram is, whichever contract she taps.
  for (const link of all('[href^="#play-"]', card)) link.dataset.seat = line.side === "ns" ? "S" : "E";
  const otherOrder = stepsOf(entry, !worstFirst)[0].address;
  return {
    title: `Board ${boardOf(line.board).number}`,
    subtitle: playerNames(entry.players) || entry.title,
    entry: entry.id,
    back: ["Scorecard", scorecard],
    tools: make("a", { class: "button step", href: otherOrder }, worstFirst ? "In order" : "Worst first"),
    parts: [turns, card],
  };
}

/** `#review-A3E` and `#review-A3E-worst` are the first steps. @param {string} hash */
export function reviewAt(hash) {
  const worstFirst = hash.endsWith(WORST);
  for (const entry of data.entries) {
    const start = `#review-${encodeURI(entry.id)}`;
    const steps = hash.startsWith(start) ? stepsOf(entry, worstFirst) : [];
    const isStart = steps.length > 0 && [start, start + WORST].includes(hash);
    const at = isStart ? 0 : steps.findIndex((step) => step.address === hash);
    if (at >= 0) return stepSheet(entry, worstFirst, at);
  }
  return null;
}

document.addEventListener("keydown", (event) => {
  const rel = { ArrowLeft: "prev", ArrowRight: "next" }[event.key];
  if (!rel || event.repeat || event.altKey || event.metaKey || maybe(".layer")) return;
  for (const link of all(`[rel=${rel}]`, one("#sheet"))) link.click();
});
