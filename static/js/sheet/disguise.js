/**
 * While the sheet is on, shows all of the page's text in office words, whoever wrote it and
 * whenever. Mutation observers run before the browser paints, so the true words never show.
 */

import { byId, make } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { inSheet, isCovered, watchCover, watchView } from "../settings/view.js";
import { addGridsToBoards } from "./board-grids.js";
import { makeDecoy } from "./decoy.js";
import { inOfficeWords } from "./glossary.js";

const ATTRIBUTES = ["title", "placeholder"];
// Data, what people type or copy, and what only screen readers get.
const LEFT_ALONE =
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
  for (const each of root.querySelectorAll(".twin")) each.replaceWith(each.textContent ?? "");
  update([root]);
  root.classList.add("disguised"); // until now, sheet.css has hidden the page
}

function fillDecoy() {
  if (isCovered() && !byId("decoy").firstChild) byId("decoy").append(makeDecoy());
}

/** Gives these nodes and all within them the words of the current view. @param {Node[]} nodes */
function update(nodes) {
  const names = [...root.querySelectorAll("bdi")].map((name) => name.textContent ?? "");
  const people = names.filter(isPersonal);
  for (const node of nodes.flatMap(textsIn)) {
    const last = reworded.get(node);
    const real = last?.shown === node.nodeValue ? last.real : (node.nodeValue ?? "");
    const shown = inSheet() && !isLeftAlone(node, real) ? inOfficeWords(real, people) : real;
    if (shown !== real && node instanceof Text && isSpoken(node)) {
      node.replaceWith(twin(real, shown));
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
function isLeftAlone(node, real) {
  if (node instanceof Attr) return false;
  const parent = node.parentElement;
  if (!parent || parent.closest(LEFT_ALONE)) return true;
  return Boolean(parent.closest(NAMES)) && isPersonal(real);
}

/** The names that the site itself gives out would give it away. @param {string} name */
const isPersonal = (name) => !/^bot-/i.test(name) && !NAMELESS.includes(name);

/** Whether a screen reader says it unasked. A control keeps one name for all. @param {Text} text */
const isSpoken = ({ parentElement }) =>
  parentElement?.closest(SPOKEN) && !parentElement.closest("a, button");

/**
 * Text that is seen in office words, which sheet.css draws, and heard in the true ones.
 * @param {string} real @param {string} shown
 */
function twin(real, shown) {
  const seen = make("span");
  seen.dataset.title = shown;
  seen.ariaHidden = "true";
  return make("span", "twin", seen, make("span", "unseen", real));
}

watchView(followView);
watchCover(fillDecoy);
fillDecoy();
if (inSheet()) followView();
