// A modal dialog. Safari has <dialog> only from 15.4.

import { all, make } from "./dom.js";

const TAB_STOPS = 'a[href], button:not([disabled]), input, select, [tabindex="0"]';

/**
 * Show `panel` over the page, and keep the keyboard and screen readers inside it.
 * @param {HTMLElement} panel
 * @param {() => void} dismiss called for Escape, or a tap beside the panel
 * @returns {() => void} takes it away, and gives the focus back
 */
export function openLayer(panel, dismiss) {
  const opener = document.activeElement;
  const behind = all("body > :not([aria-hidden])");
  const layer = make("div", { class: "layer", onclick: (event) => event.target === layer && dismiss() }, panel);

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.key === "Escape") dismiss();
    if (event.key !== "Tab") return;
    const stops = all(TAB_STOPS, panel).filter((stop) => stop.offsetParent);
    if (event.shiftKey) stops.reverse();
    const focused = document.activeElement;
    if (focused === stops[stops.length - 1] || focused === panel || !panel.contains(focused)) {
      event.preventDefault();
      stops[0].focus();
    }
  }

  panel.setAttribute("role", "dialog");
  panel.setAttribute("aria-modal", "true");
  panel.tabIndex = -1;
  document.body.append(layer);
  panel.focus();
  for (const element of behind) element.setAttribute("aria-hidden", "true");
  document.addEventListener("keydown", onKey);
  return () => {
    document.removeEventListener("keydown", onKey);
    for (const element of behind) element.removeAttribute("aria-hidden");
    layer.remove();
    if (opener instanceof HTMLElement) opener.focus();
  };
}
