// Tooltips for names and team numbers, by hover, tap and keyboard.

import { all, attribute, fill, make, maybe, targetOf } from "../base/dom.js";
import { byRealMouse, onPress } from "../base/pointer.js";
import { storedValue, storeValue } from "../base/storage.js";
import { data } from "./page.js";

const FACES_KEY = "acblmerge:faces";
const tooltip = make("span", { id: "tooltip", role: "tooltip", hidden: "hidden" });
/** @type {HTMLInputElement | null} */
const facesSwitch = maybe("#showfacesCB");
/** @type {HTMLElement | null} */
let tipOwner = null;
let tipPinned = false; // opened by a tap or a key, so the next one closes it
let tipTimer = 0;

/** @param {HTMLElement} owner */
function showTip(owner) {
  clearTimeout(tipTimer);
  if (owner === tipOwner) return;
  hideTip();
  const { title, lines = [], photo, link } = data.tips[attribute(owner, "data-tip")];
  const face = photo && facesSwitch && facesSwitch.checked && make("img", { src: photo, alt: `Photo of ${title}` });
  const row = owner.closest(".standings .names") && owner.closest("tr");
  fill(
    tooltip,
    face,
    make("b", {}, title),
    lines.map((line) => make("span", {}, line)),
    link && make("a", { href: link[1] }, link[0]),
    row && make("a", { href: `#${row.id}` }, "Scorecard"),
  );
  // Next in the document, so that Tab reaches its link.
  owner.after(tooltip);
  owner.setAttribute("aria-describedby", tooltip.id);
  tipOwner = owner;
  tooltip.style.left = tooltip.style.top = "0";
  tooltip.hidden = false;
  const from = owner.getBoundingClientRect();
  const box = tooltip.getBoundingClientRect();
  // Off the name's corner, which leaves the names beside and below it free for the mouse.
  const left = Math.max(4, Math.min(from.right - 16, document.documentElement.clientWidth - box.width - 4));
  const above = from.bottom + box.height > innerHeight && from.top > box.height;
  tooltip.style.left = `${left - box.left}px`;
  tooltip.style.top = `${(above ? from.top - box.height : from.bottom) - box.top}px`;
}

export function hideTip() {
  if (tipOwner) tipOwner.removeAttribute("aria-describedby");
  tipOwner = null;
  tipPinned = false;
  tooltip.hidden = true;
}

/** @param {HTMLElement} owner */
function toggleTip(owner) {
  if (owner === tipOwner && tipPinned) return hideTip();
  showTip(owner);
  tipPinned = true;
}

/** @param {Event} event */
const tipOwnerAt = (event) => targetOf(event, "[data-tip]");
/** @param {Event} event */
const inTooltip = (event) => targetOf(event, "#tooltip") !== null;
const tipHasFocus = () => document.activeElement === tipOwner || tooltip.contains(document.activeElement);

document.addEventListener("mouseover", (event) => {
  if (!byRealMouse(event)) return;
  clearTimeout(tipTimer);
  const owner = tipOwnerAt(event);
  if (owner) showTip(owner);
  else if (!inTooltip(event) && !tipHasFocus()) tipTimer = setTimeout(hideTip, 300);
});
document.addEventListener("focusin", (event) => {
  const owner = tipOwnerAt(event);
  if (owner) showTip(owner);
  else if (!inTooltip(event)) hideTip();
});
document.addEventListener("click", (event) => {
  const owner = tipOwnerAt(event);
  if (owner) toggleTip(owner);
});
onPress((event) => {
  if (!tipOwnerAt(event) && !inTooltip(event)) hideTip();
});
document.addEventListener("keydown", (event) => {
  const owner = tipOwnerAt(event);
  if (event.key === "Escape") {
    if (tipOwner && inTooltip(event)) tipOwner.focus();
    hideTip();
  } else if (owner && !owner.matches("a") && (event.key === "Enter" || event.key === " ")) {
    event.preventDefault();
    toggleTip(owner);
  }
});

document.body.append(tooltip);
for (const owner of all("[data-tip]")) {
  owner.tabIndex = 0;
  if (!owner.matches("a")) owner.setAttribute("role", "button");
}
if (facesSwitch) {
  const onPhone = matchMedia("(max-width: 40em), (max-height: 30em)").matches;
  const chosen = storedValue(FACES_KEY);
  facesSwitch.checked = chosen === null ? !onPhone : chosen;
  facesSwitch.addEventListener("change", () => storeValue(FACES_KEY, facesSwitch.checked));
}
