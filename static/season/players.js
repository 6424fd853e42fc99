// Narrowing the players' page to a name.

import { all, maybe, one } from "../base/dom.js";
import { nameMatches } from "../base/people.js";

/** @param {HTMLElement} search */
function setUpSearch(search) {
  /** @type {HTMLInputElement} */
  const input = one("input", search);
  /** @type {HTMLTableRowElement[]} */
  const rows = all(".season-table tbody tr");
  input.addEventListener("input", () => {
    const typed = input.value.trim();
    for (const row of rows) row.hidden = typed !== "" && !nameMatches(row.cells[0].textContent, typed);
    for (const section of all("main section")) {
      section.hidden = !maybe("tbody tr:not([hidden])", section);
    }
    const found = rows.filter((row) => !row.hidden).length;
    one("[role=status]", search).textContent = typed ? `Found ${found}.` : "";
  });
  search.hidden = false;
}

all(".season-search").forEach(setUpSearch);
