// Opens the card table at a `#play-`, `#odds-` or `#leads-` address and closes it at any other. Its script is fetched only then.

import { maybe, targetOf } from "../base/dom.js";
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
  if (source && /^#(play|odds|leads)-/.test(location.hash)) open();
}

document.addEventListener("click", (event) => {
  const link = targetOf(event, 'a[href^="#"]');
  followed = link && { ...link.dataset, fromPage: true, tap: [event.clientX, event.clientY, Date.now()] };
});
addEventListener("popstate", followAddress);
addEventListener("hashchange", followAddress);
followAddress();
