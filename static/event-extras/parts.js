// What the sheets have in common.

import { make } from "../base/dom.js";

/** @import { Line } from "../event/page.js" */

/** @param {Element | null} element */
export const copyOfContents = (element) => (element ? Array.from(element.cloneNode(true).childNodes) : []);

/** @param {Line} line */
export const leadLabel = ({ declared }) => (declared === null ? "Lead" : declared ? "Their lead" : "Our lead");

/** From a bottom on the left to a top on the right. @param {Line} line */
export function barOf({ swing, percent }) {
  if (swing === null) return "";
  const word = percent && Math.abs(swing) >= 98 && (swing > 0 ? "top" : "bottom");
  return make(
    "div",
    { class: swing < 0 ? "bar below" : "bar", style: `--size:${Math.min(Math.abs(swing), 100)}` },
    word,
  );
}
