// The season's lists: sorting them, narrowing them to a name, and giving the visitor her own line.

import { all, make, maybe, one } from "../base/dom.js";
import { nameMatches, recallMe } from "../base/people.js";
import { makeSortable } from "../club/sorting.js";

/** @param {HTMLTableRowElement} row */
const placeOf = (row) => (maybe("th i", row) ? one("th i", row).textContent.trim() : "");

/** @param {HTMLTableRowElement} row */
function inWords(row) {
  const average = maybe("td b", row);
  const masterpoints = `${one("td:last-child", row).textContent} masterpoints`;
  return [placeOf(row) && `place ${placeOf(row)}`, average && `average ${average.textContent}`, masterpoints].filter(Boolean).join(", ");
}

/** @param {HTMLElement} search */
function setUpSearch(search) {
  /** @type {HTMLInputElement} */
  const input = one("input", search);
  /** @type {HTMLTableRowElement[]} */
  const rows = all(".season-people tbody tr");
  function narrow() {
    const typed = input.value.trim();
    for (const row of rows) row.hidden = typed !== "" && !nameMatches(row.cells[0].textContent, typed);
    for (const section of all("main section")) {
      section.hidden = !maybe("tbody tr:not([hidden])", section);
    }
    const found = rows.filter((row) => !row.hidden).length;
    one("[role=status]", search).textContent = typed ? `Found ${found}.` : "";
  }
  input.addEventListener("input", narrow);
  addEventListener("pageshow", narrow);

  const me = recallMe();
  const mine = rows.filter((row) => me && me.id && row.id.split("-").includes(me.id));
  for (const row of mine) row.classList.add("mine");
  if (me && mine.length) search.append(make("p", {}, make("a", { href: `#${mine[0].id}` }, me.name), `: ${inWords(mine[0])}.`));
  search.hidden = false;
}

all(".season-search").forEach(setUpSearch);
/** @type {HTMLTableElement[]} */
const lists = all(".season-people, #partnerships table");
for (const table of lists) {
  const ranked = Array.from(table.tBodies[0].rows).filter(placeOf);
  if (ranked.length > 1) makeSortable(table, ranked);
}
