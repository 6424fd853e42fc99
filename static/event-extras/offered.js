// What this script offers the page, which asks for it in event/extras.js.

import { data } from "../event/page.js";
import { setCoaching } from "./coaching.js";
import { handRecord } from "./hand-record.js";
import { auctionsAt } from "./real-play.js";
import { reviewAt } from "./review.js";
import { scorecard } from "./scorecard.js";

/** @param {string} hash */
function sheetAt(hash) {
  if (hash === "#hand-record") return handRecord();
  const entry = data.entries.find(({ id }) => hash === `#pair-${encodeURI(id)}`);
  return entry ? scorecard(entry) : reviewAt(hash) || auctionsAt(hash);
}

export const extras = { sheetAt, setCoaching };
document.dispatchEvent(new CustomEvent("extras-loaded", { detail: extras }));
