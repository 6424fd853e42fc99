// Opens the card table at a `#play-` address and closes it at any other. Its script is fetched only then.

import { attribute, maybe, targetOf } from "../base/dom.js";
import { data, remember, remembered } from "./page.js";
import { withLate } from "./waiting.js";

/** @typedef {typeof import("../table/table.js").CardTable} CardTableClass */

// A page without hands has none.
const source = maybe("#table-script");
/** @type {InstanceType<CardTableClass> | null} */
let shown = null;
/** @type {import("../table/table.js").Visit | null} what the link that she has just followed adds to its address */
let followed = null;

function open() {
  const visit = remembered("table") || followed || {};
  followed = null;
  remember({ table: visit });
  withLate("table", (/** @type {CardTableClass} */ CardTable) => (shown = new CardTable(data.boards, visit)));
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
