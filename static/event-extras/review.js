// Going over the game with partner: one entry's boards, a step at a time, from their side of the table.

import { all, attribute, make, maybe, one } from "../base/dom.js";
import { allLines, boardOf, data, earnedOn, isTeammates, keyOf, linesOf, playerNames, SIDE_NAMES } from "../event/page.js";
import { noteOn } from "./coaching.js";
import { barOf, contractOf, copyOfContents, leadLabel, withSuits } from "./parts.js";
import { ownPlay } from "./real-play.js";

/** @import { Entry, Line, Sheet } from "../event/page.js" */

const WORST = "-worst";
// Where each seat is drawn for East-West: East takes South's place.
const TURNED = { "seat-E": "seat-S", "seat-S": "seat-W", "seat-W": "seat-N", "seat-N": "seat-E" };

/**
 * A step's address is `#review-A3E-12`. A team has a board twice, and the second is `12.2`.
 * @param {Entry} entry
 * @param {Line[]} lines all the entry's
 * @param {Line} line
 */
export function reviewAddress(entry, lines, line) {
  const earlier = lines.slice(0, lines.indexOf(line)).filter((other) => other.board === line.board).length;
  return `#review-${encodeURI(entry.id)}-${keyOf(line.board)}` + (earlier ? `.${earlier + 1}` : "");
}

/** @param {Entry} entry @param {boolean} worstFirst */
function stepsOf(entry, worstFirst) {
  const steps = linesOf(entry).map((line, order, lines) => {
    const address = reviewAddress(entry, lines, line) + (worstFirst ? WORST : "");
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

/** The pair's names, without its number. @param {Element} link */
const namesIn = (link) => link.textContent.replace(/^\S+ /, "");

/** The contract's, the lead's and the play's share of the distance from average. @param {Line} line */
function partsOf(line) {
  const { parts, caveat, againstField } = noteOn(line);
  const labels = ["Contract", "Lead", line.declared ? "Play" : "Defense"];
  /** @param {string} label @param {string} figure */
  const part = (label, figure) => figure && [make("span", {}, label, " ", make("b", {}, figure)), " "];
  const unit = make("span", {}, againstField ? "Cross-IMPs" : data.pointsHeading);
  const figures = parts.map((figure, at) => part(labels[at], figure));
  return [
    parts.length && make("p", { class: "parts" }, line.percent ? [part("Average", "50%"), figures] : [figures, unit]),
    caveat && make("p", { class: "muted footnote" }, caveat),
  ];
}

/** Links to the card table, and to what it can say without hindsight. @param {Line} line */
function tryIt(line) {
  const address = tableAddress(line);
  /** @param {string} view @param {string} label */
  const question = (view, label) => make("a", { class: "button", href: address.replace("#play-", view) }, label);
  return make(
    "p",
    { class: "actions try-it" },
    make("a", { class: "button primary", href: address || `#play-${keyOf(line.board)}` }, address ? "Play it again" : "Play the hand"),
    address && question("#odds-", "Was it a good contract?"),
    address && !line.declared && question("#leads-", /-[SHDC].$/.test(address) ? "Was it a sound lead?" : "Which leads were sound?"),
  );
}

/** @param {Entry} entry @param {Line} line @param {Line} [partners] a team's other table */
function ownResult(entry, line, partners) {
  const { result, side } = line;
  // The lead comes without what it cost in hindsight.
  const [contract, lead] = [copyOfContents(maybe("td.contract", result)), all("td.lead > :first-child", result).map((card) => card.cloneNode(true))];
  const opponents = all(side === "ns" ? "td.ew a" : "td.ns a", result).map((pair) => pair.textContent);
  const theirs = isTeammates(entry, line);
  const seated = [theirs && "Your teammates’ table:", line.seats.length && `${namesIn(line.link)},`, SIDE_NAMES[side]];
  const { label, sentence } = noteOn(line);
  return make(
    "section",
    { class: "own" },
    make("p", { class: "earned" }, make("b", {}, earnedOn(line)), " ", label && make("span", { class: "label" }, label)),
    contract.length + lead.length > 0 &&
      make("p", {}, make("span", { class: "contract" }, contract), " ", lead.length && make("span", {}, `${leadLabel(line)} `, lead)),
    make("p", { class: "seated" }, seated.filter(Boolean).join(" "), opponents.length && ` against ${opponents.join(" and ")}`),
    // The sentence speaks to those who sat here.
    sentence && !theirs && make("p", { class: "why" }, withSuits(sentence)),
    partsOf(line),
    partners && otherTable(entry, partners, theirs),
  );
}

/** @param {Entry} entry @param {Line} line @param {boolean} fromTeammates whether the step is about their table */
function otherTable(entry, line, fromTeammates) {
  const who = [line.seats.length && namesIn(line.link), SIDE_NAMES[line.side]].filter(Boolean).join(", ");
  const where = isTeammates(entry, line) ? "Your teammates" : fromTeammates ? "Your table" : "Teammates";
  return make("p", { class: "other-table" }, `${where} (${who}): `, make("span", {}, contractOf(line), " ", make("b", {}, line.score)));
}

/**
 * What those who held the same cards did: a row for each contract and score, from the best.
 * @param {Line} own
 * @param {boolean} inTeams a line's points then depend on its other table, so the scores give the order
 */
function field(own, inTeams) {
  const lines = allLines().filter(({ board, side }) => board === own.board && side === own.side);
  /** @param {Line} line */
  const contractCell = (line) => maybe("td.contract", line.result);
  /** @param {Line} line */
  const earned = (line) => (inTeams ? noteOn(line).againstField : line.percent || line.points);
  /** @type {Map<string, Line[]>} */
  const groups = new Map();
  for (const line of lines) {
    const contract = contractCell(line);
    const key = [contract && contract.textContent, line.score, earned(line)].join();
    groups.set(key, [...(groups.get(key) || []), line]);
  }
  const [hasContracts, hasPoints] = [lines.some(contractCell), lines.some(earned)];
  const rows = [...groups.values()].map((group, order) => {
    const [line] = group;
    const contract = make("td", { class: "contract" }, copyOfContents(contractCell(line)));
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
      hasPoints && make("td", { class: "number" }, earned(line)),
      !inTeams && make("td", { class: "swing" }, barOf(line.swing)),
    );
    const rank = inTeams ? Number(line.score) : line.swing;
    return { row, order, rank: rank === null || isNaN(rank) ? -1e6 : rank };
  });
  const points = inTeams ? "Cross-IMPs" : lines.some((line) => line.percent) ? "%" : data.pointsHeading;
  const figures = [`${SIDE_NAMES[own.side]} score`, "Tables", hasPoints && points];
  const headings = [hasContracts && make("th", {}, "Contract"), figures.map((text) => text && make("th", { class: "number" }, text))];
  return make(
    "section",
    { class: "field" },
    make("h2", {}, "What the field did"),
    make(
      "table",
      {},
      make("thead", {}, make("tr", {}, headings, !inTeams && make("td", { class: "swing" }))),
      make("tbody", {}, rows.sort((a, b) => b.rank - a.rank || a.order - b.order).map(({ row }) => row)),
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
    make("a", { class: "button step", rel: "prev", "aria-label": "Previous", href: (previous || steps[at]).address, "aria-disabled": !previous && "true" }, "←", make("span", {}, " Previous")),
    make("span", { role: "status" }, `${at + 1} of ${steps.length}`),
    next
      ? make("a", { class: "button primary step", rel: "next", href: next.address, "aria-describedby": "sheet-title" }, "Next →")
      : make("a", { class: "button primary back", href: scorecard }, "Finish"),
  );
  for (const turn of all(".step", turns)) turn.addEventListener("click", () => scrollTo(0, 0));
  const partners = steps.map((step) => step.line).find(({ board, side }) => board === line.board && side !== line.side);
  const card = make(
    "div",
    { class: "review card" },
    ownResult(entry, line, partners),
    make("div", { class: "dealt" }, copy(".conditions"), copy(".director-note"), turnedDiagram(line)),
    make("div", { class: "played" }, boardOf(line.board).hands && tryIt(line), ownPlay(line), field(line, Boolean(partners))),
    copy(".analysis"),
  );
  // The table is turned as the diagram is, whichever contract she taps.
  for (const link of all('[href^="#play-"], .try-it a', card)) link.dataset.seat = line.side === "ns" ? "S" : "E";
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
