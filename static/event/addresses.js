// The address chooses the view: a scorecard, the hand record, or the results. So Back and bookmarks work.

import { all, button, fill, make, one, targetOf } from "../base/dom.js";
import { closeCopyAid } from "./copy-aid.js";
import { handRecord } from "./hand-record.js";
import { data, eventDate, eventName, remember, remembered } from "./page.js";
import { scorecard } from "./scorecard.js";
import { hideTip } from "./tooltips.js";

const resultsView = one("#ACBLmerge");
const sheet = one("#sheet");
const pageTitle = document.title;
let sheetShown = "";

/** @param {string} hash */
function sheetAt(hash) {
  if (hash === "#hand-record") return handRecord();
  const entry = hash.startsWith("#pair-") && data.entries.find(({ id }) => hash === `#pair-${encodeURI(id)}`);
  return entry ? scorecard(entry) : null;
}

/** @param {import("./page.js").Sheet} wanted */
function drawSheet({ title, subtitle, parts }) {
  const heading = make("h1", { tabindex: "-1" }, title);
  const back = make("a", { class: "button", href: "#content" }, "← All results");
  const lede = make("p", { class: "muted" }, [subtitle, eventName, eventDate].filter(Boolean).join(" · "));
  const actions = make(
    "div",
    { class: "actions" },
    back,
    button("Print", () => print()),
  );
  fill(sheet, actions, heading, lede, parts);
  for (const copied of all(".mine", sheet)) copied.classList.remove("mine");
  return heading;
}

function showAddress() {
  // The card table lies over whichever view was showing.
  if (location.hash.startsWith("#play-")) return;
  if (sheetShown && location.hash === sheetShown) return;
  const wanted = sheetAt(location.hash);
  if (!wanted && !sheetShown) return;
  hideTip();
  closeCopyAid();
  sheetShown = wanted ? location.hash : "";
  resultsView.hidden = Boolean(wanted);
  sheet.hidden = !wanted;
  document.body.classList.toggle("hand-record", sheetShown === "#hand-record");
  document.title = wanted ? `${wanted.title} · ${pageTitle}` : pageTitle;
  if (wanted) drawSheet(wanted).focus({ preventScroll: true });
  else fill(sheet);
  const target = !wanted && document.getElementById(location.hash.slice(1));
  if (target && remembered("scrollY") === undefined) target.scrollIntoView();
  else scrollTo(0, remembered("scrollY") || 0);
}

// The browser cannot bring her back to her place in a view that was hidden, so note it on the way out.
document.addEventListener("click", (event) => {
  if (targetOf(event, 'a[href^="#"]')) remember({ scrollY });
});
// A change of address fires both. The first comes before the browser scrolls; some browsers send only the second.
addEventListener("popstate", showAddress);
addEventListener("hashchange", showAddress);
// Once the other scripts have added their parts, which move what is below them.
Promise.resolve().then(showAddress);
