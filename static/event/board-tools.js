// The buttons under each board, and those that print.

import { add, all, button, make, maybe, one, targetOf } from "../base/dom.js";
import { copyFrom } from "./clipboard.js";
import { boardOf, eventDate, eventName } from "./page.js";
import { withDialogs } from "./waiting.js";

/** @param {HTMLElement} article */
function addressOf(article) {
  // A page opened from the director's disk shares its address on the web, where that is known.
  /** @type {HTMLLinkElement | null} */
  const onTheWeb = location.protocol === "file:" ? maybe("link[rel=canonical]") : null;
  return `${(onTheWeb || location).href.split("#")[0]}#${article.id}`;
}

/** @param {HTMLElement} source @param {HTMLElement} article */
async function copyLink(source, article) {
  const shown = make("span", { class: "names" }, addressOf(article));
  one("footer", article).append(shown);
  if (await copyFrom(source, shown, shown.textContent)) shown.remove();
}

/** @param {HTMLElement} article */
function shareLink(article) {
  const title = `Board ${boardOf(article).number}, ${document.title}`;
  // Closing the share sheet without choosing is reported as a failure.
  navigator.share({ title, url: addressOf(article) }).catch(() => {}); // newer browsers: the others get no button
}

for (const article of all(".board")) {
  const board = boardOf(article);
  const { hands } = board;
  const copy = button("Copy link", () => copyLink(copy, article), "quiet");
  one(".to-top", article).remove();
  add(
    one("footer", article),
    hands && button("Copy hands", () => withDialogs((dialogs) => dialogs.openCopyAid(board, hands)), "quiet"),
    copy,
    "share" in navigator && button("Share", () => shareLink(article), "quiet"),
  );
}

// Sheets show copies of the analysis, so its button has no listener of its own.
for (const heading of all(".analysis h4")) heading.before(make("button", { type: "button", class: "quiet key" }, "Key"));
document.addEventListener("click", (event) => targetOf(event, ".key") && withDialogs((dialogs) => dialogs.openKey()));

// For the style sheet to print on each sheet.
document.documentElement.style.setProperty("--game", JSON.stringify(`${eventName} · ${eventDate}`));
for (const source of all("[data-print]")) {
  source.addEventListener("click", () => {
    document.body.dataset.printing = source.dataset.print;
    print();
  });
}
addEventListener("afterprint", () => delete document.body.dataset.printing);

// The masterpoint winners unfold for their own address, and on paper.
/** @type {HTMLDetailsElement | null} */
const winners = maybe("#winners");
for (const type of ["load", "hashchange", "beforeprint"]) {
  addEventListener(type, () => winners && (type === "beforeprint" || location.hash === "#winners") && (winners.open = true));
}
