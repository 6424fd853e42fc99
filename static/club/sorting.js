// Sorting a table by any of its headings, for the races and the season's lists.

import { all, button, fill, maybe, one } from "../base/dom.js";

/** @param {HTMLTableRowElement} row */
function surnameFirst(row) {
  return (maybe("a", row) || one("th", row)).textContent.replace(/^(\S+) (.*)/, "$2 $1");
}

/**
 * The first column starts with the place. Rows after the ranked ones stay put, so that nobody is sorted last.
 * @param {HTMLTableElement} table
 * @param {HTMLTableRowElement[]} ranked
 * @param {{nameColumn?: number, onSort?: () => void}} options
 */
export function makeSortable(table, ranked, { nameColumn = 0, onSort } = {}) {
  const headings = all("thead th", table);

  /** @param {number} column */
  function sort(column) {
    const was = headings[column].getAttribute("aria-sort");
    const ascending = was ? was === "descending" : column <= nameColumn;
    const byName = column > 0 && column === nameColumn;
    const keyed = ranked.map((row, index) => ({ row, index, text: byName ? surnameFirst(row) : row.cells[column].textContent }));
    /** @param {string} a @param {string} b */
    const compare = (a, b) => (byName ? a.localeCompare(b) : (parseFloat(a) || 0) - (parseFloat(b) || 0));
    keyed.sort((a, b) => (ascending ? 1 : -1) * compare(a.text, b.text) || a.index - b.index);
    one("tbody:last-of-type", table).prepend(...keyed.map(({ row }) => row));
    headings.forEach((heading) => heading.removeAttribute("aria-sort"));
    headings[column].setAttribute("aria-sort", ascending ? "ascending" : "descending");
    if (onSort) onSort();
  }

  headings.forEach((heading, column) => fill(heading, button(heading.textContent, () => sort(column))));
}
