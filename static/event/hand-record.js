// The hand record, from the diagrams already in the page.

import { all, attribute, make, one } from "../base/dom.js";
import { boardOf, copyOfContents, eventDate, eventName } from "./page.js";

const BOARDS_ON_A_PAGE = 18;

/** @param {HTMLElement} board */
function recordOf(board) {
  const title = make("h3", {}, make("a", { href: `#${board.id}` }, `Board ${boardOf(board).number}`));
  const [dealer, vulnerable] = all(".conditions span", board).map((part) => part.textContent);
  const conditions = [dealer, vulnerable.replace("vulnerable", "vul")].map((text) => make("span", {}, text));
  return make(
    "div",
    { class: "record card" },
    make("header", {}, title, conditions),
    copyOfContents(one(".deal", board)),
  );
}

/** @returns {import("./page.js").Sheet | null} */
export function handRecord() {
  // Sections that were scored apart may have played the same deals.
  /** @type {Map<string, {dealt: HTMLElement[], titles: string[]}>} */
  const sets = new Map();
  for (const group of all(".group")) {
    const dealt = all(".board", group).filter((board) => boardOf(board).hands);
    const key = JSON.stringify(dealt.map(boardOf));
    const { titles } = sets.get(key) || { titles: [] };
    if (dealt.length) sets.set(key, { dealt, titles: [...titles, attribute(group, "data-title")] });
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
