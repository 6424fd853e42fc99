// Finding and making elements. Text always goes in as text, never as markup.

/** @typedef {Node | string | number | false | null | undefined | Children} Child */
/** @typedef {Child[]} Children */

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {T | null}
 */
export function maybe(selector, within = document) {
  return within.querySelector(selector);
}

/**
 * An element that the template always has.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function one(selector, within = document) {
  const element = within.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return /** @type {T} */ (element);
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {T[]}
 */
export function all(selector, within = document) {
  return Array.from(within.querySelectorAll(selector));
}

/**
 * The element with this selector that an event happened in.
 * @template {Element} [T=HTMLElement]
 * @param {Event} event
 * @param {string} selector
 * @returns {T | null}
 */
export function targetOf(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/** An attribute's text, or "". @param {Element} element @param {string} name */
export const attribute = (element, name) => element.getAttribute(name) || "";

/**
 * Add children, to any depth of lists. Whatever is falsy is left out.
 * @param {Element} element
 * @param {Children} children
 */
export function add(element, ...children) {
  for (const child of children) {
    if (Array.isArray(child)) add(element, ...child);
    else if (child) element.append(child instanceof Node ? child : String(child));
  }
}

/** Replace an element's children. @param {Element} element @param {Children} children */
export function fill(element, ...children) {
  element.textContent = "";
  add(element, children);
}

/**
 * Make an element. An attribute `on...` is a listener, and a falsy one is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | false | null | undefined | EventListener>} [attributes]
 * @param {Children} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value) element.setAttribute(name, value);
  }
  add(element, children);
  return element;
}

/** @param {Child} label @param {EventListener} onclick @param {string} [kind] its class */
export const button = (label, onclick, kind) => make("button", { type: "button", class: kind, onclick }, label);

/** Press one of a row of buttons, and release the others. @param {Element[]} buttons @param {number} chosen */
export function press(buttons, chosen) {
  buttons.forEach((each, index) => each.setAttribute("aria-pressed", String(index === chosen)));
}

/** What a `<script type="application/json">` holds, or null. @param {string} id @returns {any} */
export function pageData(id) {
  const script = document.getElementById(id);
  return script && JSON.parse(script.textContent);
}
