// The second half of a double tap must not press whatever the first half brought under her finger.

import { targetOf } from "../base/dom.js";
import { byRealMouse } from "../base/pointer.js";

/** @typedef {[x: number, y: number, time: number]} Tap */

const DOUBLE_TAP_MS = 400;
const NEAR_PX = 24;

/** @param {HTMLElement} panel @param {Tap} [opening] the tap that opened it */
export function ignoreSecondTaps(panel, opening = [0, 0, 0]) {
  let [last, pressed] = [opening, /** @type {Element | null} */ (null)];
  /** @param {MouseEvent} event */
  function onClick(event) {
    const [x, y, time] = last;
    const control = targetOf(event, "a, button");
    // Not every phone counts its taps in `detail`, which is 0 for the keyboard.
    const sameSpot = event.detail > 0 && !byRealMouse(event) && Math.hypot(event.clientX - x, event.clientY - y) < NEAR_PX;
    if (Date.now() - time < DOUBLE_TAP_MS && (event.detail > 1 || sameSpot) && control !== pressed) {
      event.preventDefault();
      event.stopPropagation();
    } else [last, pressed] = [[event.clientX, event.clientY, Date.now()], control];
  }
  panel.addEventListener("click", onClick, true);
}
