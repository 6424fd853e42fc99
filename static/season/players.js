// Narrowing the players' page to a name, and marking the visitor's own lines.

import { all, make, maybe, one } from "../base/dom.js";
import { nameMatches, recallMe } from "../base/people.js";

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
  if (me && mine.length) search.append(make("p", {}, make("a", { href: `#${mine[0].id}` }, `Go to ${me.name}`)));
  search.hidden = false;
}

all(".season-search").forEach(setUpSearch);
