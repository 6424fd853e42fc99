// Race tables fold to their first lines, sort by any column, and put the remembered player's line on top.

import { all, attribute, button, fill, make, maybe, one } from "../base/dom.js";
import { recallMe } from "../base/people.js";
import { revealTargets } from "../base/reveal.js";
import { placeList } from "./place-list.js";
import { makeSortable } from "./sorting.js";

const NAME = 1; // the column
const FIGURE = 2;

/** @param {HTMLTableRowElement} row @param {number} column */
const textAt = (row, column) => row.cells[column].textContent;

/** @param {string} place as in a table, such as `3=` */
function inWords(place) {
  const number = parseInt(place, 10);
  if (!number) return "";
  const suffix = (Math.floor(number / 10) % 10 !== 1 && ["", "st", "nd", "rd"][number % 10]) || "th";
  return `${place.endsWith("=") ? "tied " : ""}${number}${suffix}`;
}

/** @param {HTMLTableElement} table */
function foldAndSort(table) {
  const body = table.tBodies[0];
  const ranked = Array.from(body.rows);
  const top = Number(attribute(table, "data-top"));
  const isLong = ranked.length > top + 2;
  const name = attribute(table, "data-anchor");
  // Kept with the history, so that Back returns to the table as she left it.
  let folded = isLong && !(history.state || {})[name];
  const more = button("", () => {
    folded = !folded;
    history.replaceState({ ...history.state, [name]: !folded }, "");
    show();
    if (folded) more.scrollIntoView({ block: "nearest" });
  });

  function show() {
    Array.from(body.rows).forEach((row, index) => (row.hidden = folded && index >= top));
    table.classList.toggle("folded", folded);
    more.textContent = folded ? `Show all ${ranked.length}` : `Show the first ${top}`;
  }

  makeSortable(table, ranked, { nameColumn: NAME, onSort: show });
  if (isLong) table.after(more);
  show();
}

/** A bar for each total. Averages lie too close together for one. @param {HTMLTableElement} table */
function drawBars(table) {
  const rows = Array.from(table.tBodies[0].rows);
  if (!rows.every((row) => /^[\d.]+$/.test(textAt(row, FIGURE)))) return;
  const most = Math.max(...rows.map((row) => Number(textAt(row, FIGURE))));
  for (const row of rows) row.cells[NAME].style.setProperty("--share", (Number(textAt(row, FIGURE)) / most || 0).toFixed(3));
}

/**
 * Mark her rows, and repeat her line above the rest. Return it, if she is in this race.
 * @param {HTMLTableElement} table
 * @param {import("../base/people.js").Person | null} me
 */
function showOwnLine(table, me) {
  all(".own-line", table).forEach((line) => line.remove());
  const rows = Array.from(table.tBodies[0].rows);
  const own = rows.filter((row) => me && all("a", row).some((link) => attribute(link, "href").endsWith(`/${me.id}.html`)));
  rows.forEach((row) => row.classList.toggle("mine", own.includes(row)));
  const line = own.length ? /** @type {HTMLTableRowElement} */ (own[0].cloneNode(true)) : me && unnamedLine(table, me);
  if (line && !(parseInt(textAt(line, 0), 10) === 1 && !own[0].hidden)) {
    line.hidden = false;
    table.tBodies[0].before(make("tbody", { class: "own-line" }, line));
  }
  return line;
}

/** @param {HTMLTableElement} table @param {import("../base/people.js").Person} me */
function unnamedLine(table, me) {
  /** @type {string[] | undefined} */
  const cells = JSON.parse(attribute(table, "data-unnamed"))[me.id];
  if (!Array.isArray(cells)) return null;
  const labels = all("thead th", table).slice(FIGURE);
  const figures = cells.map((cell, n) => make("td", { "data-label": n > 0 && cell && labels[n].textContent }, cell));
  return make("tr", { class: "mine" }, make("td"), make("th", { scope: "row" }, me.name), figures);
}

function showOwnPlaces() {
  const me = recallMe();
  const places = [];
  for (const table of tables) {
    const line = showOwnLine(table, me);
    if (!line) continue;
    const href = `#${attribute(table, "data-anchor")}`;
    places.push({ race: attribute(table, "aria-label"), href, place: inWords(textAt(line, 0)), figure: textAt(line, FIGURE) });
  }
  const box = maybe("#own-places");
  if (!box) return;
  one("#who-are-you").hidden = me !== null;
  box.hidden = places.length === 0;
  if (me) fill(box, make("h2", {}, me.name), placeList(places));
}

/** @type {HTMLTableElement[]} */
const tables = all("table.race");
if (tables.length) {
  tables.forEach(drawBars);
  tables.forEach(foldAndSort);
  showOwnPlaces();
  revealTargets();
  // On Back, when she may have just chosen her name on another page.
  addEventListener("pageshow", (event) => event.persisted && showOwnPlaces());
}
