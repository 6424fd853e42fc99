// The payoff matrix: its two views, its keyboard, and one row as a list for a phone.

// The grid is one stop for the Tab key, and the arrow keys move within it.
function setUpKeyboard(table) {
  const last = partnerships.length - 1;
  let stop = squareAt(table, myPlaces[0] ?? 0, myPlaces[0] ? 0 : 1);
  table.setAttribute("role", "grid");
  table.parentElement.removeAttribute("tabindex");
  stop.tabIndex = 0;

  function moveTo(square) {
    const previous = stop;
    stop = square;
    square.tabIndex = 0;
    square.focus({ preventScroll: true });
    if (previous !== square) previous.removeAttribute("tabindex");
  }

  table.addEventListener("click", (event) => event.target.matches("tbody td") && moveTo(event.target));
  table.addEventListener("keydown", (event) => {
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
    const square = squareAt(table, ...target.map((place) => Math.max(0, Math.min(last, place))));
    square.scrollIntoView({ block: "nearest", inline: "nearest" });
    moveTo(square);
  });
}

function listRow(oneRow, table, view) {
  const row = Number(oneRow.querySelector("select").value);
  const measure = view === "over" ? "over" : "percent";
  const met = [...meetings[row]].sort(([, one], [, other]) => other[measure] - one[measure]);
  const items = met.map(([column, meeting]) => {
    const square = squareAt(table, row, column);
    const figure = view === "over" ? asPoints(meeting.over) : asPercent(meeting.percent);
    const details = [
      `${countOf(meeting.boards, "board")}${square.matches(".few") ? ", too few to tell" : ""}.`,
      view === "over" ? `Scored ${asPercent(meeting.percent)}.` : "",
      `Expected ${asPercent(meeting.percent - meeting.over)}.`,
      square.matches(".real") ? "More than chance." : "",
    ];
    const link = make("a", { href: partnerships[column].path }, partnerships[column].name);
    const text = make("div", {}, link, make("br", {}), details.filter(Boolean).join(" "));
    const error = meeting.error ? [" ", make("span", {}, `± ${meeting.error}`)] : [];
    return make("li", {}, make("b", { className: square.className }, figure, ...error), text);
  });
  oneRow.querySelector("ol").replaceChildren(...items);
  const meaning = view === "over" ? "Points above or below what the two averages predict" : "Their result against each opponent";
  oneRow.querySelector("p").textContent = met.length
    ? `${meaning}, from the best.`
    : "They have not met any of the others yet.";
}

function setUpMatrix(matrix) {
  const oneRow = matrix.querySelector(".season-one-row");
  const buttons = matrix.querySelectorAll("[data-show]");
  let view = "payoff";

  function show() {
    for (const button of buttons) button.setAttribute("aria-pressed", button.dataset.show === view);
    for (const panel of matrix.querySelectorAll("[data-view]")) panel.hidden = panel.dataset.view !== view;
    listRow(oneRow, matrix.querySelector(`[data-view=${view}] table`), view);
  }

  for (const button of buttons) {
    button.addEventListener("click", () => {
      view = button.dataset.show;
      show();
    });
  }
  offerPartnerships(oneRow.querySelector("select"), myPlaces[0] ?? 0);
  oneRow.addEventListener("change", show);

  const [grids, unfold] = [matrix.querySelector("#grids"), oneRow.querySelector("button")];
  grids.classList.add("folded");
  unfold.addEventListener("click", () => {
    const folded = grids.classList.toggle("folded");
    unfold.setAttribute("aria-expanded", !folded);
    unfold.textContent = folded ? "Show the whole grid" : "Hide the grid";
  });

  for (const table of matrix.querySelectorAll("table")) {
    setUpKeyboard(table);
    for (const place of myPlaces) table.tBodies[0].rows[place].cells[0].classList.add("mine");
  }
  // The pressed button now names the view.
  for (const heading of matrix.querySelectorAll("h3")) heading.classList.add("visually-hidden");
  for (const control of matrix.querySelectorAll(".season-switch, .season-one-row, .season-hint")) control.hidden = false;
  setUpTooltip(matrix);
  show();
}

document.querySelectorAll("#matrix").forEach(setUpMatrix);
