// Takes the club's notice off the home page after its last day, by the visitor's own clock.

import { all, attribute } from "../base/dom.js";

function hideWhenOver() {
  for (const notice of all("#notice[data-until]")) notice.hidden = new Date() > new Date(`${attribute(notice, "data-until")}T23:59:59`);
}

// A phone keeps a page open for days.
document.addEventListener("visibilitychange", hideWhenOver);
hideWhenOver();
