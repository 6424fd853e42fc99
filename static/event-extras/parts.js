// What the sheets have in common.

import { make, maybe } from "../base/dom.js";
import { data } from "../event/page.js";

/** @import { Line } from "../event/page.js" */

/** @param {Element | null} element */
export const copyOfContents = (element) => (element ? Array.from(element.cloneNode(true).childNodes) : []);

/** A line's contract, without its link. @param {Line} line */
export const contractOf = ({ result }) => copyOfContents(maybe("td.contract a", result) || maybe("td.contract", result));

/** "83%", or "+4.50 IMPs". @param {Line} line */
export const figureOf = ({ percent, points }) => percent || (points && `${points} ${data.pointsHeading}`);

/** @param {Line} line */
export const leadLabel = ({ declared }) => (declared === null ? "Lead" : declared ? "Their lead" : "Our lead");

/** Text with its suit symbols colored, and no break within a contract, a card or “E-W”. @param {string} text */
export const withSuits = (text) =>
  text.split(/(\d?[♠♥♦♣]\w*|N-S|E-W)/).map((part, at) => {
    if (at % 2 === 0) return part;
    const [level, suit, rank] = part.split(/([♠♥♦♣])/);
    return make("span", { class: "unbroken" }, level, suit && make("span", { class: "♥♦".includes(suit) ? "suit red" : "suit" }, suit), rank);
  });

/** A bar from the middle: to the left for -100, and to the right for 100. @param {number | null} swing */
export const barOf = (swing) =>
  swing !== null && make("div", { class: swing < 0 ? "bar below" : "bar", style: `--size:${Math.min(Math.abs(swing), 100)}` });
