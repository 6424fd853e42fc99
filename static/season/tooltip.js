// The details of one square of the matrix, for a mouse, a finger or the keyboard.

import { all, fill, make, one, targetOf } from "../base/dom.js";
import { byRealMouse, onPress } from "../base/pointer.js";
import { asPercent, asPoints, countOf, meetings, partnerships } from "./data.js";

/** @import { Children } from "../base/dom.js" */
/** @import { Partnership } from "./data.js" */

/** @param {HTMLTableCellElement} square */
const rowOf = (square) => /** @type {HTMLTableRowElement} */ (square.parentElement);

/** Its row and column. @param {HTMLTableCellElement} square */
export const placeOf = (square) => [rowOf(square).sectionRowIndex, square.cellIndex - 1];

/** @param {HTMLTableCellElement} square */
function describeSquare(square) {
  const [row, column] = placeOf(square);
  /** @param {Children} parts */
  const line = (...parts) => make("p", {}, ...parts);
  /** @param {Children} parts */
  const result = (...parts) => make("p", { class: "result" }, ...parts);
  /** @param {string} before @param {Partnership} pair */
  const named = (before, pair) => [
    line(before, make("b", {}, pair.name)),
    make("p", { class: "muted" }, `Average ${pair.average}`),
  ];
  if (row === column) return [...named("", partnerships[row]), result("They cannot play against themselves.")];
  const both = [...named("", partnerships[row]), ...named("against ", partnerships[column])];
  const meeting = meetings[row].get(column);
  if (!meeting) {
    const shared = square.matches(".same");
    return [...both, result(shared ? "They have a player in common, so they cannot meet." : "They have never met.")];
  }
  const score = asPercent(meeting.percent) + (meeting.error ? ` ± ${meeting.error}` : "");
  const caution = square.matches(".few") ? "Too few boards to mean much." : "The difference is no more than chance.";
  return [
    ...both,
    result(make("b", {}, score), ` over ${countOf(meeting.boards, "board")}`),
    line("Over-performance ", make("b", {}, asPoints(meeting.over)), ` (expected ${asPercent(meeting.percent - meeting.over)})`),
    make("p", { class: "muted" }, square.matches(".real") ? "The difference is more than chance." : caution),
  ];
}

/** @param {HTMLElement} matrix */
export function setUpTooltip(matrix) {
  const tip = one(".season-tip", matrix);
  /** @type {HTMLTableCellElement | null} */
  let current = null;

  function hide() {
    for (const lit of all(".lit", matrix)) lit.classList.remove("lit");
    if (current) current.removeAttribute("aria-describedby");
    current = null;
    tip.hidden = true;
  }

  // Beside the square where there is room, so that its row and column stay in sight.
  function position() {
    if (!current) return;
    const [square, frame] = [current.getBoundingClientRect(), matrix.getBoundingClientRect()];
    const gap = 6;
    const roomRight = square.right + gap + tip.offsetWidth <= frame.right;
    const roomBelow = square.bottom + gap + tip.offsetHeight <= innerHeight || square.top < tip.offsetHeight + gap;
    const left = roomRight ? square.right + gap : square.left - gap - tip.offsetWidth;
    const top = roomBelow ? square.bottom + gap : square.top - gap - tip.offsetHeight;
    tip.style.left = `${Math.max(0, left - frame.left)}px`;
    tip.style.top = `${top - frame.top}px`;
  }

  /** @param {Event} event */
  function show(event) {
    /** @type {HTMLTableCellElement | null} */
    const square = targetOf(event, "tbody td");
    if (square === current) return;
    hide();
    if (!square) return;
    current = square;
    const columnHead = /** @type {HTMLTableElement} */ (square.closest("table")).rows[0].cells[square.cellIndex];
    for (const lit of [square, rowOf(square).cells[0], columnHead]) lit.classList.add("lit");
    fill(tip, describeSquare(square));
    tip.hidden = false;
    square.setAttribute("aria-describedby", tip.id);
    position();
  }

  for (const grid of all(".season-grid", matrix)) {
    // Not mouseover: that also fires when the arrow keys scroll the grid under a resting mouse.
    grid.addEventListener("mousemove", (event) => byRealMouse(event) && show(event));
    grid.addEventListener("mouseleave", (event) => byRealMouse(event) && hide());
    grid.addEventListener("focusin", show);
    grid.addEventListener("click", show);
    grid.addEventListener("focusout", hide);
    grid.addEventListener("scroll", position);
  }
  addEventListener("scroll", position);
  addEventListener("resize", position);
  onPress((event) => targetOf(event, ".season-grid, .season-tip") || hide());
  tip.addEventListener("click", hide);
  document.addEventListener("keydown", (event) => event.key === "Escape" && hide());
}
