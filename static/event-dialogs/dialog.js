// A dialog over the page. It is a step in the browser's history, so Back closes it and nothing else.

import { button, make } from "../base/dom.js";
import { openLayer } from "../base/layer.js";

/** @param {string} id @param {string} title @param {import("../base/dom.js").Children} parts */
export function openDialog(id, title, ...parts) {
  if (document.getElementById(id)) return;
  let leaving = false;
  function leave() {
    if (!leaving) history.back();
    leaving = true;
  }
  const header = make("header", {}, make("h2", { id: "dialog-title" }, title), button("Close", leave));
  const close = openLayer(make("div", { id, class: "dialog", "aria-labelledby": "dialog-title" }, header, parts), leave);
  history.pushState(history.state, "");
  // A moment later: on arriving at an anchor, the browser takes the focus away.
  addEventListener("popstate", () => setTimeout(close), { once: true });
}
