// Opens the card table at a `#play-` address and closes it at any other. Its script is fetched only then.

import { attribute, button, make, maybe, targetOf } from "../base/dom.js";
import { openLayer } from "../base/layer.js";
import { fetchLate } from "./extras.js";
import { data, remember, remembered } from "./page.js";

/** @typedef {typeof import("../table/table.js").CardTable} CardTableClass */

// A page without hands has none.
const source = maybe("#table-script");
/** @type {{address: string, close: () => void} | null} the table, or the notice that stands in for it */
let shown = null;
/** @type {import("../table/table.js").Visit | null} what the link that she has just followed adds to its address */
let followed = null;

function open() {
  const visit = remembered("table") || followed || {};
  followed = null;
  remember({ table: visit });
  const leave = () => (visit.fromPage ? history.back() : location.replace("#content"));
  const words = make("p", { role: "status" }, "Setting up the table…");
  const panel = make("div", { class: "card", "aria-label": "Card table" }, words, button("← Back", leave));
  const notice = (shown = { address: location.hash, close: openLayer(panel, leave) });
  fetchLate("table").then(
    (/** @type {CardTableClass} */ CardTable) => {
      if (shown !== notice) return;
      notice.close();
      shown = new CardTable(data.boards, visit);
    },
    () => {
      words.textContent = "The card table could not be fetched. Check your connection, then reload the page.";
    },
  );
}

function followAddress() {
  if (shown && shown.address === location.hash) return;
  if (shown) shown.close();
  shown = null;
  if (source && location.hash.startsWith("#play-")) open();
}

document.addEventListener("click", (event) => {
  const link = targetOf(event, 'a[href^="#play-"]');
  followed = link && { fromPage: true, line: attribute(link, "data-line"), seat: attribute(link, "data-seat") };
});
addEventListener("popstate", followAddress);
addEventListener("hashchange", followAddress);
followAddress();
