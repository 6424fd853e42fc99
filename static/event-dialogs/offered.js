// What this script offers the page, which asks for it in event/board-tools.js.

import { openCopyAid } from "./copy-aid.js";
import { openKey } from "./key.js";

export const dialogs = { openCopyAid, openKey };
document.dispatchEvent(new CustomEvent("dialogs-loaded", { detail: dialogs }));
