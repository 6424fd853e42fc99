// What this script offers the page, which asks for it in event/extras.js.

import { openCopyAid } from "./copy-aid.js";
import { handRecord } from "./hand-record.js";
import { openKey } from "./key.js";
import { reviewAt } from "./review.js";

/** @param {string} hash */
const sheetAt = (hash) => (hash === "#hand-record" ? handRecord() : reviewAt(hash));

export const extras = { sheetAt, openCopyAid, openKey };
document.dispatchEvent(new CustomEvent("extras-loaded", { detail: extras }));
