/**
 * Play by keyboard. templates/table/keys.html lists the keys. In the sheet, letters and digits are
 * typed into the formula bar, and act on Enter.
 */

/** @import { Surface } from "./types.js" */
import { nameOf } from "../game/cards.js";
import { COLUMNS, STOCK, WASTE } from "../game/piles.js";
import { byId } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { keyOf } from "../lib/keys.js";
import { preferences } from "../settings/preferences.js";
import { inSheet, isCovered, switchView } from "../settings/view.js";
import { announce } from "./notices.js";

/** @type {Record<string, string>} The letter that each stands for. They work in the sheet too. */
const CHORDS = { "Ctrl+z": "u", "Ctrl+y": "y", "Ctrl+Shift+z": "y" };

/** @param {Surface} table */
export function bindKeyboard(table) {
  addEventListener("keydown", (event) => {
    const focused = document.activeElement;
    const elsewhere =
      focused?.closest("input, select, textarea, #result-news") ||
      document.querySelector("dialog[open]");
    if (elsewhere || isCovered()) return;
    const onControl = Boolean(focused?.closest("a, button, summary"));
    const act = action(keyOf(event), onControl);
    if (!act) return;
    event.preventDefault();
    act();
  });

  /** @param {string} key @param {boolean} onControl @returns {(() => void) | undefined} */
  function action(key, onControl) {
    if (key === "?") return () => byId("keys-dialog", HTMLDialogElement).showModal();
    if (key in CHORDS) return table.keyAction(CHORDS[key]);
    if (key.startsWith("Arrow")) return table.keyAction(key);
    if (key === "Enter" || key === " ") return onControl ? undefined : table.keyAction(key);
    if (inSheet() || !preferences.letterKeys) return undefined;
    return key === "s" ? switchView : table.keyAction(key);
  }
}

/**
 * What a key does to the cursor or the cards, if anything.
 * @param {Surface} table @param {string} key A letter is in lower case.
 * @returns {(() => void) | undefined}
 */
export function cardKeyAction(table, key) {
  if (key.startsWith("Arrow")) return () => move(key);
  if (key === "Enter" || key === " ") return play;
  if (COLUMNS.includes(key) || key === "f") return () => put(key);
  return key === "d" ? draw : undefined;

  /** @param {string} arrow */
  function move(arrow) {
    const { cursor, position } = table;
    if (!position) return;
    const from = cursor.pile;
    cursor.move(arrow, position, preferences.leftHanded && !inSheet());
    table.showCursor(true);
    // On the felt, focus is on the pile, so a step within one has to be spoken.
    const card = cursor.card(position);
    if (cursor.pile === from && card && !inSheet()) announce(nameOf(card));
  }

  function draw() {
    table.actions.draw();
    table.cursor.goTo(WASTE);
    table.showCursor(true);
  }

  function play() {
    const card = table.position && table.cursor.card(table.position);
    if (table.cursor.pile === STOCK) table.actions.draw();
    else if (card) table.actions.playBest(card, false);
    table.showCursor(true);
  }

  /** Moves the chosen card, or else any card of its run that fits. @param {string} key */
  function put(key) {
    const { cursor, actions, position } = table;
    const chosen = position && cursor.card(position);
    if (!chosen) return announce(gettext("Choose a card first, with the arrow keys."));
    /** @param {string} card */
    const target = (card) => (key === "f" ? card[1] : key);
    const run = position.cardsIn(cursor.pile).flatMap(({ face }) => face ?? []);
    const card =
      [chosen, ...run].find((each) => actions.targets(each).includes(target(each))) ?? chosen;
    actions.put(card, target(card));
  }
}
