// The address chooses the view: the results, or a sheet in their place. So Back and bookmarks work.

import { all, attribute, button, fill, make, one, targetOf } from "../base/dom.js";
import { markBoards } from "./marks.js";
import { entries, eventDate, eventName, remember, remembered } from "./page.js";
import { hideTip } from "./tooltips.js";
import { withExtras } from "./waiting.js";

/** @import { Sheet } from "./page.js" */
/** @typedef {{stop: number, top: number}} Place What she last tapped in a view, and how far down the window it was. */

const resultsView = one("#ACBLmerge");
const sheet = one("#sheet");
const pageTitle = document.title;
let sheetShown = ""; // its address
let followed = ""; // the entry whose boards are being read
/** @type {Record<string, Place>} by the sheet's address; the results' is "" */
const places = {};

const stops = () => all("a[href], button, [data-tip]", sheetShown ? sheet : resultsView);

/** @param {Sheet} wanted */
function drawSheet({ title, subtitle, parts, back = ["All results", "#content"], tools }) {
  const heading = make("h1", { id: "sheet-title", tabindex: "-1" }, title);
  const lede = make("p", { class: "muted" }, [subtitle, eventName, eventDate].filter(Boolean).join(" · "));
  const backLink = make("a", { class: "button back", href: back[1] }, `← ${back[0]}`);
  const actions = make("div", { class: "actions" }, backLink, tools || button("Print", () => print()));
  fill(sheet, actions, heading, lede, parts);
  for (const copied of all("td .mine", sheet)) copied.classList.remove("mine");
  heading.focus({ preventScroll: true });
}

/** @param {Sheet | null} wanted */
function show(wanted) {
  const address = wanted ? location.hash : "";
  const changed = address !== sheetShown;
  const target = wanted ? null : document.getElementById(location.hash.slice(1));
  // A pair stays marked from its scorecard to a board, and from there to the next.
  if (wanted) followed = wanted.entry || "";
  else if (remembered("followed") !== undefined) followed = remembered("followed");
  else if (!target || !target.closest(".board")) followed = "";
  remember({ followed });
  if (!wanted) markBoards(entries.get(followed));
  if (changed) {
    hideTip();
    sheetShown = address;
    resultsView.hidden = Boolean(wanted);
    sheet.hidden = !wanted;
    document.body.dataset.view = address.slice(1).split("-")[0];
    document.title = wanted ? `${wanted.title} · ${pageTitle}` : pageTitle;
    if (wanted) drawSheet(wanted);
    else fill(sheet);
  }
  /** @type {Place | undefined} */
  const place = remembered("place");
  const stop = place && stops()[place.stop];
  if (place && stop) {
    stop.focus({ preventScroll: true });
    if (changed) scrollBy(0, stop.getBoundingClientRect().top - place.top);
  } else if (target && target.matches(".board")) {
    // Below the strip of numbers: iOS before 14.5 ignores scroll-padding.
    scrollBy(0, target.getBoundingClientRect().top - one(".board-strip").offsetHeight - 10);
  } else if (changed && target) target.scrollIntoView();
  else if (changed) scrollTo(0, 0);
}

function showAddress() {
  const { hash } = location;
  // The card table lies over whichever view was showing.
  if (/^#(play|odds|leads)-/.test(hash)) return;
  if (!/^#(hand-record$|pair-|review-|auctions-)/.test(hash)) show(null);
  else withExtras((extras) => show(extras.sheetAt(hash)));
}

// A browser cannot bring her back to her place in a view that was hidden, so note it on the way out.
function notePlace(/** @type {MouseEvent} */ event) {
  const tapped = targetOf(event, "#content a[href], #content button");
  if (!tapped) return;
  const tip = tapped.closest("#tooltip");
  const stop = /** @type {HTMLElement} */ (tip ? tip.previousElementSibling : tapped);
  const place = { stop: stops().indexOf(stop), top: stop.getBoundingClientRect().top };
  if (!tapped.matches(".back, .step")) return remember({ place: (places[sheetShown] = place) });
  if (event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const href = attribute(tapped, "href");
  // The steps of a review are one visit, which Back leaves.
  if (tapped.matches(".step")) history.replaceState({ place }, "", href);
  else history.pushState({ place: places[href === "#content" ? "" : href] }, "", href);
  showAddress();
}

document.addEventListener("click", notePlace, true);
// A change of address fires both. The first comes before the browser scrolls; some browsers send only the second.
addEventListener("popstate", showAddress);
addEventListener("hashchange", showAddress);
// Once the other scripts have added their parts, which move what is below them.
Promise.resolve().then(showAddress);
