// The details of one square of the matrix, for a mouse, a finger or the keyboard.

const placeOf = (square) => [square.parentElement.sectionRowIndex, square.cellIndex - 1];
const squareAt = (table, row, column) => table.tBodies[0].rows[row]?.querySelectorAll("td")[column];

function describeSquare(square) {
  const [row, column] = placeOf(square);
  const line = (...parts) => make("p", {}, ...parts);
  const result = (...parts) => make("p", { className: "result" }, ...parts);
  const named = (before, pair) => [
    line(before, make("b", {}, pair.name)),
    make("p", { className: "muted" }, `Average ${pair.average}`),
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
    make("p", { className: "muted" }, square.matches(".real") ? "The difference is more than chance." : caution),
  ];
}

function setUpTooltip(matrix) {
  const tip = matrix.querySelector(".season-tip");
  let current = null;

  function hide() {
    for (const lit of matrix.querySelectorAll(".lit")) lit.classList.remove("lit");
    current?.removeAttribute("aria-describedby");
    current = null;
    tip.hidden = true;
  }

  // Beside the square where there is room, so that its row and column stay in sight.
  function position() {
    const [square, frame] = [current.getBoundingClientRect(), matrix.getBoundingClientRect()];
    const gap = 6;
    const roomRight = square.right + gap + tip.offsetWidth <= frame.right;
    const roomBelow = square.bottom + gap + tip.offsetHeight <= innerHeight || square.top < tip.offsetHeight + gap;
    const left = roomRight ? square.right + gap : square.left - gap - tip.offsetWidth;
    const top = roomBelow ? square.bottom + gap : square.top - gap - tip.offsetHeight;
    tip.style.left = `${Math.max(0, left - frame.left)}px`;
    tip.style.top = `${top - frame.top}px`;
  }

  function show(event) {
    const square = event.target.closest("tbody td");
    if (square === current) return;
    hide();
    if (!square) return;
    current = square;
    const columnHead = square.closest("table").tHead.rows[0].cells[square.cellIndex];
    for (const lit of [square, square.parentElement.cells[0], columnHead]) lit.classList.add("lit");
    tip.replaceChildren(...describeSquare(square));
    tip.hidden = false;
    square.setAttribute("aria-describedby", tip.id);
    position();
  }

  for (const grid of matrix.querySelectorAll(".season-grid")) {
    // Not pointerover: that also fires when the arrow keys scroll the grid under a resting mouse.
    grid.addEventListener("pointermove", (event) => event.pointerType === "mouse" && show(event));
    grid.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && hide());
    grid.addEventListener("focusin", show);
    grid.addEventListener("click", show);
    grid.addEventListener("focusout", hide);
    grid.addEventListener("scroll", () => current && position());
  }
  addEventListener("scroll", () => current && position());
  addEventListener("resize", () => current && position());
  document.addEventListener("pointerdown", (event) => event.target.closest(".season-grid, .season-tip") || hide());
  tip.addEventListener("click", hide);
  document.addEventListener("keydown", (event) => event.key === "Escape" && hide());
}
