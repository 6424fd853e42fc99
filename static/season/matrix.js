// The payoff matrix: its two views, its keyboard, and one row as a list for a phone.

import { all, attribute, fill, make, maybe, one, targetOf } from "../base/dom.js";
import { asPercent, asPoints, boardsLink, chosenBefore, countOf, keepChoice, meetings, myPlaces, offerPartnerships, partnerships } from "./data.js";
import { placeOf, setUpTooltip } from "./tooltip.js";

/** @param {HTMLTableElement} table @param {number} row @param {number} column */
const squareAt = (table, row, column) => table.tBodies[0].rows[row].cells[column + 1];

/** Made here because in the page they would double its size. @param {HTMLTableElement} table */
function linkSquares(table) {
  meetings.forEach((met, row) => {
    for (const column of met.keys()) {
      const square = squareAt(table, row, column);
      fill(square, make("a", { href: boardsLink(row, column), tabindex: "-1" }, square.textContent));
    }
  });
}

/** The grid is one stop for the Tab key, and the arrow keys move within it. @param {HTMLTableElement} table */
function setUpKeyboard(table) {
  const last = partnerships.length - 1;
  let stop = squareAt(table, myPlaces[0] || 0, myPlaces[0] ? 0 : 1);
  table.setAttribute("role", "grid");
  if (table.parentElement) table.parentElement.removeAttribute("tabindex");
  stop.tabIndex = 0;

  /** @param {HTMLTableCellElement} square */
  function moveTo(square) {
    const previous = stop;
    stop = square;
    square.tabIndex = 0;
    square.focus({ preventScroll: true });
    if (previous !== square) previous.removeAttribute("tabindex");
  }

  table.addEventListener("click", (event) => {
    /** @type {HTMLTableCellElement | null} */
    const square = targetOf(event, "tbody td");
    if (square) moveTo(square);
  });
  table.addEventListener("keydown", (event) => {
    const link = maybe("a", stop);
    if (event.key === "Enter" && link) link.click();
    const [row, column] = placeOf(stop);
    const target = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      PageUp: [row - 10, column],
      PageDown: [row + 10, column],
      Home: [event.ctrlKey ? 0 : row, 0],
      End: [event.ctrlKey ? last : row, last],
    }[event.key];
    if (!target || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [toRow, toColumn] = target.map((place) => Math.max(0, Math.min(last, place)));
    const square = squareAt(table, toRow, toColumn);
    square.scrollIntoView({ block: "nearest", inline: "nearest" });
    moveTo(square);
  });
}

/** @param {HTMLElement} oneRow @param {HTMLTableElement} table @param {string} view */
function listRow(oneRow, table, view) {
  const row = /** @type {HTMLSelectElement} */ (one("select", oneRow)).selectedIndex;
  const measure = view === "over" ? "over" : "percent";
  const met = [...meetings[row]].sort(([, first], [, other]) => other[measure] - first[measure]);
  const items = met.map(([column, meeting]) => {
    const square = squareAt(table, row, column);
    const figure = view === "over" ? asPoints(meeting.over) : asPercent(meeting.percent);
    const details = [
      `${countOf(meeting.boards, "board")}.`,
      view === "over" ? `Scored ${asPercent(meeting.percent)}.` : "",
      `Expected ${asPercent(meeting.percent - meeting.over)}.`,
      square.matches(".real") ? "More than chance." : "",
    ];
    const text = make("span", {}, make("strong", {}, partnerships[column].name), details.filter(Boolean).join(" "));
    const error = meeting.error ? [" ", make("span", {}, `± ${meeting.error}`)] : [];
    const link = { class: "season-line", href: boardsLink(row, column) };
    return make("li", {}, make("a", link, make("b", { class: square.className }, figure, ...error), " ", text));
  });
  const few = items.filter((item) => maybe(".few", item));
  fill(one("ol", oneRow), items.filter((item) => !few.includes(item)));
  fill(one("details ol", oneRow), few);
  one("details", oneRow).hidden = !few.length;
  one("summary", oneRow).textContent = `${few.length} with too few boards to tell`;
  const meaning = view === "over" ? "Points above or below what the two averages predict" : "Their score against each opponent";
  one("p", oneRow).textContent =
    few.length < items.length ? `${meaning}. Choose one for its boards.` : "They have not played enough boards against any of the others yet.";
}

/** @param {HTMLElement} matrix */
function setUpMatrix(matrix) {
  const oneRow = one(".season-one-row", matrix);
  const buttons = all("[data-show]", matrix);
  let view = chosenBefore("view") === "over" ? "over" : "payoff";

  function show() {
    for (const button of buttons) button.setAttribute("aria-pressed", String(button.dataset.show === view));
    for (const panel of all("[data-view]", matrix)) panel.hidden = panel.dataset.view !== view;
    listRow(oneRow, one(`[data-view=${view}] table`, matrix), view);
  }

  for (const button of buttons) {
    button.addEventListener("click", () => {
      view = attribute(button, "data-show");
      keepChoice("view", view);
      show();
    });
  }
  offerPartnerships(one("select", oneRow), "row", myPlaces[0] || 0);
  oneRow.addEventListener("change", show);
  addEventListener("pageshow", show);
  /** @type {HTMLDetailsElement} */
  const few = one("details", oneRow);
  few.open = Boolean(chosenBefore("few"));
  few.addEventListener("toggle", () => keepChoice("few", few.open));

  const [grids, unfold] = [one("#grids", matrix), one("button", oneRow)];
  /** @param {boolean} open */
  function showGrid(open) {
    grids.classList.toggle("folded", !open);
    unfold.setAttribute("aria-expanded", String(open));
    unfold.textContent = open ? "Hide the grid" : "Show the whole grid";
  }
  showGrid(Boolean(chosenBefore("grid")));
  unfold.addEventListener("click", () => {
    showGrid(grids.matches(".folded"));
    keepChoice("grid", !grids.matches(".folded"));
  });

  /** @type {HTMLTableElement[]} */
  const tables = all("table", matrix);
  for (const table of tables) {
    linkSquares(table);
    setUpKeyboard(table);
    for (const place of myPlaces) table.tBodies[0].rows[place].cells[0].classList.add("mine");
  }
  // The pressed button now names the view.
  for (const heading of all("h3", matrix)) heading.classList.add("visually-hidden");
  for (const control of all(".season-switch, .season-one-row, .season-hint", matrix)) control.hidden = false;
  setUpTooltip(matrix);
  show();
}

all("#matrix").forEach(setUpMatrix);
