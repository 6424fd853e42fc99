// What the other scripts share. Python has worked out every figure; the scripts only arrange them.

const data = JSON.parse(document.getElementById("event-data").textContent);
const entries = new Map(data.entries.map((entry) => [entry.id, entry]));
const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const boards = all(".board");

// Make an element. `on...` attributes are listeners; empty attributes and children are left out.
function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value) element.setAttribute(name, value);
  }
  element.append(...children.flat(Infinity).filter(Boolean));
  return element;
}

const button = (text, onclick, kind = "") => make("button", { type: "button", class: kind, onclick }, text);
const copyOfContents = (element) => (element ? [...element.cloneNode(true).childNodes] : []);
const playerNames = (players) => players.map((player) => player.name).join(players.length > 2 ? ", " : " & ");

const figuresOf = (entry) =>
  make(
    "p",
    { class: "figures" },
    entry.figures.map(([figure, label]) => make("span", {}, make("b", {}, figure), " ", label)),
  );

// An entry's boards, each with its row of the traveller. `data.lines` has an item for each cell of names.
const linesOf = (entry) =>
  all("#main_table :is(td.ns, td.ew)").flatMap((cell, index) => {
    const link = [...cell.children].find((each) => each.getAttribute("href") === `#pair-${entry.id}`);
    if (!link) return [];
    const [score, points, percent, swing, parPercent, overDoubleDummy, overOthers] = data.lines[index];
    const place = { board: cell.closest(".board"), result: cell.parentNode, side: cell.className, link };
    return { ...place, score, points, percent, swing, parPercent, overDoubleDummy, overOthers };
  });

const SIDE_NAMES = { ns: "N-S", ew: "E-W" };
const eventName = one(".event-heading h1").textContent;
const eventDate = one(".event-date").textContent;
