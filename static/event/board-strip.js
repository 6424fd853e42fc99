// The strip of board numbers that stays in view, with the board being read lit.

import { all, make, maybe, one } from "../base/dom.js";
import { boardOf } from "./page.js";

const boards = all(".group").flatMap((group) => {
  const linked = all(".board", group).map((article) => ({
    article,
    link: make("a", { href: `#${article.id}` }, boardOf(article).number),
  }));
  const numbers = make("div", {}, linked.map(({ link }) => link));
  const label = `Boards ${group.dataset.title}`.trim();
  const top = make("a", { href: "#content" }, "↑ Top");
  one(".boards", group).before(make("nav", { class: "board-strip", "aria-label": label }, top, numbers));
  return linked.map((board) => ({ ...board, numbers }));
});

// The board in the address is lit while its heading is in the window: it may share its row with another, or be
// too near the end of the page to reach the top. Otherwise, the first that reaches below a quarter of the window.
function currentBoard() {
  const named = boards.find(({ article }) => location.hash === `#${article.id}`);
  const top = named ? named.article.getBoundingClientRect().top : -1;
  const atEnd = scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  if (top >= 0 && top < innerHeight / (atEnd ? 1 : 4)) return named;
  return boards.find(({ article }) => article.getBoundingClientRect().bottom > innerHeight / 4);
}

function light() {
  const [current, lit] = [currentBoard(), maybe(".board-strip [aria-current]")];
  if (!current || current.link === lit) return;
  const { link, numbers } = current;
  if (lit) lit.removeAttribute("aria-current");
  link.setAttribute("aria-current", "true");
  numbers.scrollLeft = link.offsetLeft - (numbers.clientWidth - link.offsetWidth) / 2;
}

for (const type of ["scroll", "hashchange", "load"]) addEventListener(type, light);
