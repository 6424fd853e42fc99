// The season's figures, and the small helpers that its scripts share. Only the front page has the figures.

const figures = JSON.parse(document.getElementById("season-data")?.textContent ?? "null");
const partnerships = figures?.partnerships ?? [];

// meetings[row].get(column) is the row's view of their boards against each other.
const meetings = partnerships.map(() => new Map());
for (const [row, column, boards, percent, error, over] of figures?.meetings ?? []) {
  meetings[row].set(column, { boards, percent, error, over });
  meetings[column].set(row, { boards, percent: 100 - percent, error, over: -over });
}

// The places of the visitor's own partnerships, if another page has been told who the visitor is.
const visitor = findMe(partnerships.flatMap((pair) => pair.players), recallMe());
const myPlaces = partnerships.flatMap((pair, place) =>
  pair.players.some((player) => player.id === visitor?.id) ? [place] : [],
);
for (const place of myPlaces) document.querySelector("#partnerships tbody").rows[place].classList.add("mine");

// Children that are strings go in as text, never as markup.
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function offerPartnerships(select, chosen) {
  select.append(...partnerships.map((pair, place) => new Option(pair.name, place)));
  select.value = chosen;
}

const countOf = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const asPercent = (value) => `${value.toFixed(1)}%`;
const asPoints = (value) => (value > 0 ? "+" : value < 0 ? "−" : "") + Math.abs(value).toFixed(1);
