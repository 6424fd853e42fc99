// Follows the work in hand, then shows how it went. The server paces the answers.

import { attribute, maybe, one } from "../base/dom.js";

/** @param {HTMLElement} panel */
async function followWork(panel) {
  const bar = one("progress", panel);
  for (;;) {
    const step = await (await fetch(attribute(panel, "data-step"))).json();
    if (step.finished || (step.waits && !maybe("#meanwhile"))) return location.reload();
    one("#step", panel).textContent = step.text;
    if (step.total) Object.assign(bar, { max: step.total, value: step.done });
    else bar.removeAttribute("value");
  }
}

const workPanel = maybe("[data-step]");
if (workPanel) {
  followWork(workPanel).catch(() => {
    one("[role=alert]", workPanel).hidden = false;
  });
}

// A double click on a button would send its form twice.
let lastSent = -Infinity;
addEventListener("submit", (event) => {
  if (event.timeStamp - lastSent < 700) event.preventDefault();
  else lastSent = event.timeStamp;
});
