// The hand record, from the diagrams already in the page.

import { all, attribute, make, maybe, one } from "../base/dom.js";
import { boardOf, eventDate, eventName } from "../event/page.js";
import { copyOfContents } from "./parts.js";

const BOARDS_ON_A_PAGE = 18;

/** On paper par has a corner of the diagram, which holds 42 characters at 7 points. @param {string} par */
const parSize = (par) => Math.min(7, 7 * Math.sqrt(42 / par.length)).toFixed(1);

/** @param {HTMLElement} board */
function recordOf(board) {
  const title = make("h3", {}, make("a", { href: `#${board.id}` }, `Board ${boardOf(board).number}`));
  const [dealer, vulnerable] = all(".conditions span", board).map((part) => part.textContent);
  const conditions = [dealer, vulnerable.replace("vulnerable", "vul")].map((text) => make("span", {}, text));
  const par = maybe(".par", board);
  return make(
    "div",
    { class: "record card", style: par && `--par-size:${parSize(par.textContent)}pt` },
    make("header", {}, title, conditions),
    copyOfContents(one(".deal", board)),
  );
}

/** @returns {import("../event/page.js").Sheet | null} */
export function handRecord() {
  // Sections that were scored apart may have played the same deals.
  /** @type {Map<string, {dealt: HTMLElement[], titles: string[]}>} */
  const sets = new Map();
  for (const group of all(".group")) {
    const dealt = all(".board", group).filter((board) => boardOf(board).hands);
    const key = JSON.stringify(dealt.map(boardOf));
    const set = sets.get(key) || { dealt, titles: [] };
    set.titles.push(attribute(group, "data-title"));
    // A board's number leads to the visitor's own section, or else to the first.
    if (maybe(".mine", group)) set.dealt = dealt;
    if (dealt.length) sets.set(key, set);
  }
  const pages = [];
  for (const { dealt, titles } of sets.values()) {
    for (let first = 0; first < dealt.length; first += BOARDS_ON_A_PAGE) {
      const heading = make(
        "h2",
        {},
        sets.size > 1 && make("span", {}, `${titles.join(", ")} · `),
        `${eventName} · ${eventDate}`,
      );
      const records = dealt.slice(first, first + BOARDS_ON_A_PAGE).map(recordOf);
      const titled = !first && sets.size > 1;
      pages.push(make("section", { class: titled ? "record-page titled" : "record-page" }, heading, records));
    }
  }
  return pages.length ? { title: "Hand record", parts: pages } : null;
}
