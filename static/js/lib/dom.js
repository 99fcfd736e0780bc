/** Helpers that find and create elements. */

const SVG = "http://www.w3.org/2000/svg";

/**
 * The element with this id, which the page's template must have.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [type]
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof (type ?? HTMLElement))) throw new Error(`The page has no #${id}`);
  return /** @type {T} */ (element);
}

/**
 * Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 */
export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** @param {string} className @param {string} label @param {() => void} act */
export const makeButton = (className, label, act) =>
  Object.assign(make("button", className, label), { onclick: act });

/** @param {string} href @param {string} label */
export const makeLink = (href, label) => Object.assign(make("a", "", label), { href });

/** Shows a symbol of the sprite of trophies, for the eye alone. @param {string} href */
export function makePicture(href) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 64 64");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", href);
  return svg;
}

/** Data that the server put in the page with `json_script`. @param {string} id */
export const pageData = (id) => JSON.parse(byId(id).textContent ?? "null");

const reducedMotion = globalThis.matchMedia?.("(prefers-reduced-motion: reduce)"); // Node has none
export const prefersReducedMotion = () => reducedMotion.matches;

/** Sets an element's text, if it differs. @param {string} id @param {string} text */
export function write(id, text) {
  const element = byId(id);
  if (element.textContent !== text) element.textContent = text;
}
