// A team's own matches, board by board, for its scorecard.

import { all, attribute, button, make, maybe } from "../base/dom.js";

/** @import { Entry } from "../event/page.js" */

/** The page's match sheets that have this team, each with the team put first. @param {Entry} entry */
export function matchSheets(entry) {
  const link = `a[href="#pair-${entry.id}"]`;
  const sheets = all("#matches .match-sheet").flatMap((sheet) => {
    if (!maybe(link, sheet)) return [];
    const copy = /** @type {HTMLElement} */ (sheet.cloneNode(true));
    for (const part of maybe(`.second ${link}`, copy) ? all(".second", copy) : []) {
      if (part.previousElementSibling) part.after(part.previousElementSibling);
    }
    const unfold = button("Boards", () => unfold.setAttribute("aria-expanded", String(!copy.classList.toggle("folded"))), "quiet");
    unfold.setAttribute("aria-expanded", "false");
    copy.classList.add("folded");
    copy.prepend(make("h3", {}, `Round ${attribute(sheet, "data-round")} `, unfold));
    return [copy];
  });
  const opening = all("#matches > h2, #matches > p").map((part) => part.cloneNode(true));
  return sheets.length ? [opening, make("div", { class: "match-sheets" }, sheets)] : null;
}
