/**
 * Play by keyboard. templates/table/keys.html lists the keys. In the sheet, letters and digits are
 * typed into the formula bar, and act on Enter.
 */

/** @import { Table } from "./table.js" */
import { nameOf } from "../game/cards.js";
import { COLUMNS, STOCK, WASTE } from "../game/piles.js";
import { boardInWords } from "../game/words.js";
import { byId } from "../lib/dom.js";
import { formatTime } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
import { keyOf } from "../lib/keys.js";
import { preferences } from "../settings/preferences.js";
import { inSheet, isCovered, switchView } from "../settings/view.js";
import { announce, showToast } from "./notices.js";
import { isPaused } from "./pause.js";

/** @type {Record<string, string>} The letter that each stands for. They work in the sheet too. */
const CHORDS = { "Ctrl+z": "u", "Ctrl+y": "y", "Ctrl+Shift+z": "y" };

/** @param {Table} table */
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
    if (key in CHORDS) return keyAction(table, CHORDS[key]);
    if (key.startsWith("Arrow")) return keyAction(table, key);
    if (key === "Enter" || key === " ") return onControl ? undefined : keyAction(table, key);
    if (inSheet() || !preferences.letterKeys) return undefined;
    return key === "s" ? switchView : keyAction(table, key);
  }
}

/**
 * What a key does to the game just now, if anything.
 * @param {Table} table @param {string} key A letter is in lower case.
 * @returns {(() => void) | undefined}
 */
export function keyAction(table, key) {
  if (!table.isInUse) return undefined;
  if (key === "p") return () => press("pause");
  if (key === "n") return () => press("new");
  if (isPaused()) return undefined;
  if (key.startsWith("Arrow")) return () => move(key);
  if (key === "Enter" || key === " ") return play;
  if (COLUMNS.includes(key) || key === "f") return () => put(key);
  return { d: draw, u: () => table.undo(), y: () => table.redo(), h: () => press("hint"), b: read }[
    key
  ];

  /** @param {string} arrow */
  function move(arrow) {
    const { cursor, live } = table;
    if (!live) return;
    const from = cursor.pile;
    cursor.move(arrow, live.position, preferences.leftHanded && !inSheet());
    table.showCursor(true);
    // On the felt, focus is on the pile, so a step within one has to be spoken.
    const card = cursor.card(live.position);
    if (cursor.pile === from && card && !inSheet()) announce(nameOf(card));
  }

  function draw() {
    table.actions.draw();
    table.cursor.goTo(WASTE);
    table.showCursor(true);
  }

  function play() {
    const card = table.live && table.cursor.card(table.live.position);
    if (table.cursor.pile === STOCK) table.actions.draw();
    else if (card) table.actions.playBest(card, false);
    table.showCursor(true);
  }

  /** Moves the chosen card, or else any card of its run that fits. @param {string} key */
  function put(key) {
    const { cursor, actions, live } = table;
    const chosen = live && cursor.card(live.position);
    if (!chosen) return announce(gettext("Choose a card first, with the arrow keys."));
    /** @param {string} card */
    const target = (card) => (key === "f" ? card[1] : key);
    const run = live.position.cardsIn(cursor.pile).flatMap(({ face }) => face ?? []);
    const card =
      [chosen, ...run].find((each) => actions.targets(each).includes(target(each))) ?? chosen;
    actions.put(card, target(card));
  }

  function read() {
    if (!table.live) return;
    const { position, game, elapsedMs } = table.live;
    const totals = gettext("Score %(score)s. Time %(time)s.", {
      score: game.score,
      time: formatTime(elapsedMs),
    });
    announce(`${boardInWords(position)} ${totals}`);
  }
}

/** @param {string} id */
function press(id) {
  const button = document.getElementById(id);
  if (button && !button.hidden) button.click();
  else showToast(gettext("That is not available in this game."));
}
