/**
 * Loaded on demand, for the spreadsheet view. It rewords the page's text, tooltips and placeholders
 * by glossary.js, including text that scripts add later. Mutation observers run before the browser
 * paints, so the real words never show.
 *
 * It leaves names in `<bdi>`, `<code>` and anything with `translate="no"`, and screen readers hear
 * the real words of live regions. The address bar, the admin and the API's pages are not disguised.
 */

import { byId, make } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { inSheet, isCovered, watchCover, watchView } from "../settings/view.js";
import { addGridsToBoards } from "./board-grids.js";
import { makeDecoy } from "./decoy.js";
import { inOfficeWords } from "./glossary.js";

const ATTRIBUTES = ["title", "placeholder"];
// Data, what people type or copy, and what only screen readers get.
const NEVER_REWORDED =
  "script, textarea, code, .code, kbd, .grid, .unseen, #share-line, [translate=no]";
const NAMES = "bdi, a[href^='/players/']";
const SPOKEN = "[aria-live], [role=alert], [role=status]";
const NAMELESS = [gettext("A former player"), gettext("A banned player")];

const root = document.documentElement;
/** @type {WeakMap<Node, {real: string, shown: string}>} By text node or attribute. */
const reworded = new WeakMap();
const observer = new MutationObserver((changes) => {
  const nodes = changes.flatMap(({ type, target, addedNodes }) =>
    type === "childList" ? [...addedNodes] : [target],
  );
  update(nodes);
});

function followView() {
  if (inSheet()) {
    addGridsToBoards();
    const changes = { childList: true, characterData: true, attributeFilter: ATTRIBUTES };
    observer.observe(root, { subtree: true, ...changes });
  } else {
    observer.disconnect();
  }
  for (const each of root.querySelectorAll(".reworded")) each.replaceWith(each.textContent ?? "");
  update([root]);
  root.classList.add("disguised"); // until now, sheet.css has hidden the page
}

function fillDecoy() {
  if (isCovered() && !byId("decoy").firstChild) byId("decoy").append(makeDecoy());
}

/** Rewords these nodes and their descendants for the current view. @param {Node[]} nodes */
function update(nodes) {
  const names = [...root.querySelectorAll("bdi")].map((name) => name.textContent ?? "");
  const people = names.filter(isPersonal);
  for (const node of nodes.flatMap(textsIn)) {
    const last = reworded.get(node);
    const real = last?.shown === node.nodeValue ? last.real : (node.nodeValue ?? "");
    const shown = inSheet() && !keepsItsWords(node, real) ? inOfficeWords(real, people) : real;
    if (shown !== real && node instanceof Text && isSpoken(node)) {
      node.replaceWith(rewordedForSight(real, shown));
    } else if (shown !== node.nodeValue) {
      reworded.set(node, { real, shown });
      node.nodeValue = shown;
    }
  }
  observer.takeRecords(); // our own changes
}

/** @param {Node} node @returns {Node[]} Its text nodes and visible attributes, at any depth. */
function textsIn(node) {
  if (!(node instanceof Element)) return node instanceof Text ? [node] : [];
  if (node.matches(".grid")) return [];
  const attributes = ATTRIBUTES.flatMap((name) => node.getAttributeNode(name) ?? []);
  return [...attributes, ...[...node.childNodes].flatMap(textsIn)];
}

/** @param {Node} node @param {string} real */
function keepsItsWords(node, real) {
  if (node instanceof Attr) return false;
  const parent = node.parentElement;
  if (!parent || parent.closest(NEVER_REWORDED)) return true;
  return Boolean(parent.closest(NAMES)) && isPersonal(real);
}

/** Generated names would reveal the game, so they are reworded. @param {string} name */
const isPersonal = (name) => !/^bot-/i.test(name) && !NAMELESS.includes(name);

/** Whether it is in a live region, outside any control, whose name must be what it shows.
 * @param {Text} text */
const isSpoken = ({ parentElement }) =>
  parentElement?.closest(SPOKEN) && !parentElement.closest("a, button");

/**
 * An element that shows the office words, through sheet.css, but is read out in the real ones.
 * @param {string} real @param {string} shown
 */
function rewordedForSight(real, shown) {
  const seen = make("span");
  seen.dataset.title = shown;
  seen.ariaHidden = "true";
  return make("span", "reworded", seen, make("span", "unseen", real));
}

watchView(followView);
watchCover(fillDecoy);
fillDecoy();
if (inSheet()) followView();
