// The Website form, waiting for a page to appear on the web, copying a summary, and printing the sheet.

import { all, attribute, maybe, one } from "../base/dom.js";
import { copyFrom } from "../event/clipboard.js";

const LOOKS = 36;
const PAUSE_MS = 5000;

const way = /** @type {HTMLSelectElement | null} */ (maybe("#way"));
if (way) {
  const showFields = () => {
    for (const field of all("[data-for]")) field.hidden = !attribute(field, "data-for").split(" ").includes(way.value);
  };
  way.addEventListener("change", showFields);
  showFields();
  addEventListener("submit", () => (one("#connecting").hidden = false));
  addEventListener("pageshow", () => (one("#connecting").hidden = true));
}

/** GitHub Pages and folders that sync take a minute or two. @param {string} address */
async function awaitLive(address) {
  for (let look = 0; look < LOOKS; look++) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    const answer = await fetch(address, { headers: { Accept: "application/json" } });
    if ((await answer.json()).live) return location.reload();
  }
}

const doubt = maybe("[data-look-again]");
// If acblmerge has stopped, the message simply stays.
if (doubt) awaitLive(attribute(doubt, "data-look-again")).catch(() => {});

for (const source of all("[data-copy]")) {
  source.addEventListener("click", () => {
    const shown = one(`#${attribute(source, "data-copy")}`);
    shown.hidden = false;
    const text = attribute(shown, "data-text");
    copyFrom(source, shown, text || shown.textContent, text && shown.innerHTML);
  });
}

const printSheet = maybe("#print-sheet");
if (printSheet) printSheet.addEventListener("click", () => print());
