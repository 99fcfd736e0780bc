/** The view of a game as a spreadsheet, loaded on demand. It passes input to `Actions`. */

/** @import { LiveGame } from "../game/live-game.js" */
/** @import { Pile } from "../game/piles.js" */
/** @import { Position } from "../game/position.js" */
/** @import { Cursor } from "./cursor.js" */
/** @import { Surface } from "./types.js" */
import { COLUMNS, FOUNDATIONS, STOCK, WASTE } from "../game/piles.js";
import { parseMove } from "../game/position.js";
import { cardInWords, pileInWords } from "../game/words.js";
import { byId, write } from "../lib/dom.js";
import { isDoubleTap } from "../lib/double-tap.js";
import { decimal, formatTime } from "../lib/format.js";
import { gettext, pgettext } from "../lib/i18n.js";
import { keyOf } from "../lib/keys.js";
import { preferences } from "../settings/preferences.js";
import { inSheet, isCovered, watchCover } from "../settings/view.js";
import { addressIn, codeOf, HEADINGS, LONGEST_COLUMN } from "../sheet/cells.js";
import { readFormula } from "../sheet/formula.js";
import { Grid } from "../sheet/grid.js";
import { showToast } from "./notices.js";
import { isPaused } from "./pause.js";
import { scoreShown, timeShown } from "./status.js";
import { recycleCostOf } from "./stock-sign.js";

export class Sheet {
  /** @type {Grid | undefined} Made at the first switch. */
  #cachedGrid;
  /** @type {Map<Element, {pile: Pile, index: number}>} */
  #places = new Map();
  /** @type {HTMLElement | undefined} */
  #cursorCell;
  #formula = byId("formula", HTMLInputElement);
  /** Whether the entry in the formula bar was begun in a cell, to which Enter then returns. */
  #begunInCell = false;
  /** @type {PointerEvent[]} The last two presses of a finger or button, the latest first. */
  #presses = [];
  #selection;
  #table;
  element = byId("sheet");

  /** @param {Surface} table */
  constructor(table) {
    this.#table = table;
    this.#selection = table.selection;
    this.element.addEventListener("pointerdown", (event) => {
      this.#presses = [event, ...this.#presses].slice(0, 2);
    });
    this.element.addEventListener("click", (event) => this.#click(event, false));
    this.element.addEventListener("contextmenu", (event) => this.#click(event, true));
    byId("formula-bar").addEventListener("submit", () => this.#enter(this.#formula.value));
    this.#formula.addEventListener(
      "keydown",
      ({ key }) => key === "ArrowDown" && table.showCursor(true),
    );
    this.#formula.addEventListener("blur", () => {
      this.#begunInCell = false;
    });
    addEventListener("keydown", (event) => {
      this.#beginEntry(event);
      this.#typeInLatin(event);
    });
    watchCover(() => !isCovered() && table.isInUse && table.showCursor(true));
  }

  get #grid() {
    if (this.#cachedGrid) return this.#cachedGrid;
    this.#cachedGrid = new Grid();
    this.#cachedGrid.element.role = "grid";
    this.#cachedGrid.element.ariaLabel = gettext("The cards");
    this.element.append(this.#cachedGrid.element);
    for (const [address, text] of HEADINGS) this.#cachedGrid.write(address, text, "label");
    return this.#cachedGrid;
  }

  /** @param {LiveGame} live @param {string | null} hinted */
  show(live, hinted) {
    this.showCards(live.position, hinted, recycleCostOf(live.game));
    this.showTotals(live);
    const [undo, hint] = ["undo", "hint"].map(costOf);
    const costs = [
      byId("deal-name").dataset.stake,
      // Translators: The cost is a number of points, or "unranks".
      undo && gettext("undo: %(cost)s", { cost: undo }),
      hint && gettext("hint: %(cost)s", { cost: hint }),
    ];
    write("sheet-costs", costs.filter(Boolean).join(" · "));
  }

  /** @param {Position} position @param {string | null} hinted @param {number | null} recycleCost */
  showCards(position, hinted, recycleCost) {
    const { placement } = position;
    for (const pile of COLUMNS) {
      for (let index = 0; index < LONGEST_COLUMN; index++) {
        const card = placement[pile][index];
        const label = card
          ? gettext("Column %(number)s: %(card)s", { number: pile, card: cardInWords(card) })
          : index
            ? null
            : pileInWords(position, pile);
        this.#writeCell(pile, index, card ? codeOf(card.face) : "", card?.face?.[1], label);
      }
    }
    for (const pile of [STOCK, WASTE, ...FOUNDATIONS]) {
      if (position.isShared(pile)) {
        this.#writeSharedPiles(position, pile);
        continue;
      }
      const top = placement[pile].at(-1);
      const text = pile === STOCK ? stockText(position, recycleCost) : top ? codeOf(top.face) : "0";
      this.#writeCell(pile, -1, text, top?.face?.[1], pileInWords(position, pile));
    }
    const beneath = placement[WASTE].slice(-position.rules.draw, -1).reverse();
    const next = isPaused() ? [] : beneath.map(({ face }) => codeOf(face));
    this.#grid.write("C2", next.join(" "), "faint");
    this.#highlightMove(position, isPaused() ? null : hinted);
    this.#showSelection(position);
  }

  /** Until the cards are next shown. @param {string} name @param {Pile} pile @param {number} index */
  mark(name, pile, index) {
    this.#cell(pile, index).classList.add(name);
  }

  /** @param {LiveGame} live */
  showTotals(live) {
    if (!inSheet()) return;
    const { game } = live;
    const [score, time] = [decimal(scoreShown(live), 2), formatTime(timeShown(live))];
    const totals = [
      [pgettext("spreadsheet disguise", "Total"), score, "figure"],
      [pgettext("spreadsheet disguise", "Hours"), time, "figure"],
      [pgettext("spreadsheet disguise", "Items"), String(game.moves), ""],
    ];
    totals.forEach(([name, figure, style], row) => {
      this.#grid.write(`I${row + 1}`, name, "label");
      this.#grid.write(`J${row + 1}`, figure, style);
    });
    write(
      "sheet-sum",
      pgettext("spreadsheet disguise", "Sum: %(score)s · Hours: %(time)s", { score, time }),
    );
  }

  /** @param {Cursor} cursor @param {Position} position @param {boolean} takeFocus */
  showCursor(cursor, position, takeFocus) {
    const address = addressIn(cursor.pile, cursor.index(position));
    const hadFocus = document.activeElement === this.#cursorCell;
    const cell = this.#cell(cursor.pile, cursor.index(position));
    if (cell !== this.#cursorCell) {
      this.#cursorCell?.classList.remove("cursor");
      this.#cursorCell?.removeAttribute("tabindex");
    }
    this.#cursorCell = cell;
    cell.classList.add("cursor");
    cell.tabIndex = 0;
    write("cell-name", address);
    this.#formula.placeholder = cell.textContent ?? "";
    if (takeFocus || hadFocus) cell.focus();
  }

  /** @param {Pile} pile @param {number} index */
  boxOf(pile, index) {
    return this.#cell(pile, index).getBoundingClientRect();
  }

  /** @param {MouseEvent} event @param {boolean} toColumn */
  #click(event, toColumn) {
    const { cursor, actions, position } = this.#table;
    const place = event.target instanceof Element && this.#places.get(event.target);
    if (!place || !position || isPaused()) return;
    event.preventDefault();
    // The first click of two has played the cell, and another card has taken its place.
    if (place.pile !== STOCK && this.#isRepeat(event)) return;
    const cards = position.isShared(place.pile) ? [] : position.cardsIn(place.pile);
    const card = cards.at(place.index)?.face;
    cursor.goTo(place.pile, place.index < 0 ? 0 : Math.max(0, cards.length - 1 - place.index));
    const selects = preferences.tapToPlace || this.#selection.isAnsweredBy(place.pile, card);
    if (place.pile === STOCK) {
      this.#selection.clear();
      actions.draw();
    } else if (selects && !toColumn) {
      this.#selection.tap(place.pile, card && actions.canLift(card) ? card : null);
      this.#table.refresh();
    } else if (card) {
      actions.playBest(card, toColumn);
    }
    this.#table.showCursor(true);
  }

  /** Safari on a phone does not count taps, so those are timed. @param {MouseEvent} click */
  #isRepeat(click) {
    const [press, before] = this.#presses;
    const isRetap = press?.pointerType === "touch" && before?.target === click.target;
    return click.detail > 1 || (isRetap && isDoubleTap(before, press));
  }

  /** As in any spreadsheet, typing in a cell starts a new entry. @param {KeyboardEvent} event */
  #beginEntry(event) {
    // keyboard.js handles a space and a question mark.
    const isCharacter = /^[^ ?]$/u.test(keyOf(event));
    const isTaken =
      document.activeElement?.closest("input, select, textarea") ||
      document.querySelector("dialog[open]");
    if (event.defaultPrevented || !isCharacter || isTaken || !inSheet() || isCovered()) return;
    this.#formula.value = "";
    this.#formula.focus(); // the character then goes there
    this.#begunInCell = true;
  }

  /** A formula has only Latin letters and digits, in any layout. @param {KeyboardEvent} event */
  #typeInLatin(event) {
    const [key, field] = [keyOf(event), this.#formula];
    const isOther = /^[a-z\d]$/.test(key) && ![key, "process"].includes(event.key.toLowerCase());
    if (!isOther || document.activeElement !== field) return;
    event.preventDefault();
    field.setRangeText(key, field.selectionStart ?? 0, field.selectionEnd ?? 0, "end");
  }

  /** The text stays in the bar unless it was valid and was played. @param {string} text */
  #enter(text) {
    const { actions, position } = this.#table;
    if (!position || !text.replace("=", "").trim() || isCovered()) return;
    const typed = readFormula(text);
    const isKey = typed !== null && "key" in typed;
    let isPlayed = isKey;
    if (!typed)
      showToast(
        position.rules.shared
          ? gettext("Type a card and a unit, as in 7H 3 or 10S F; or D to draw.")
          : gettext("Type a card and a unit, as in 7H 3 or 10S F; or D to draw, or U to undo."),
      );
    else if (isKey) this.#table.keyAction(typed.key)?.();
    else if (isPaused())
      showToast(pgettext("spreadsheet disguise", "Editing is paused. P resumes it."));
    else if ("action" in typed) isPlayed = this.#act(typed.action);
    else if (typed.target) actions.put(typed.card, typed.target);
    else actions.playBest(typed.card, false);
    if (!isPlayed && this.#table.position === position) return this.#formula.select();
    this.#formula.value = "";
    if (this.#begunInCell) this.#table.showCursor(true);
  }

  /**
   * @param {string} action
   * @returns {boolean} Whether it played a move that the position may not show until the server answers.
   */
  #act(action) {
    if (action !== "D") return action === "U" ? this.#table.undo() : this.#table.play(action);
    this.#table.actions.draw();
    return false;
  }

  /** @param {Position} position */
  #showSelection(position) {
    this.#selection.check((pile) => position.cardsIn(pile).map(({ face }) => face));
    if (!preferences.tapToPlace && !this.#selection.isAmbiguous) this.#selection.clear();
    const { chosen, places } = this.#selection;
    const from = chosen && position.find(chosen.card);
    if (from) this.#cell(from.pile, from.index).classList.add("chosen");
    for (const pile of places)
      this.#cell(pile, position.piles[pile].length).classList.add("open-place");
  }

  /** @param {Position} position @param {string | null} move */
  #highlightMove(position, move) {
    const { card, target } = parseMove(move ?? "");
    const from = move === "D" ? { pile: STOCK, index: -1 } : position.find(card);
    if (from) this.#cell(from.pile, from.index).classList.add("traced");
    if (from && target)
      this.#cell(target, position.piles[target].length).classList.add("traced-to");
  }

  /**
   * @param {Pile} pile @param {number} index @param {string} text
   * @param {string | undefined} suit @param {string | null} label
   */
  #writeCell(pile, index, text, suit, label) {
    const style = suit ? `suit-${suit}` : pile === STOCK ? "" : "faint";
    const cell = this.#grid.write(addressIn(pile, index), isPaused() ? "" : text, style);
    cell.ariaLabel = isPaused() ? null : label;
    this.#places.set(cell, { pile, index });
  }

  /**
   * A suit's piles by their top ranks, two to a cell, which is all that a phone's cell holds.
   * @param {Position} position @param {Pile} suit
   */
  #writeSharedPiles(position, suit) {
    const ranks = (position.sharedTops ?? [])
      .filter(({ card }) => card[1] === suit)
      .map(({ card }) => codeOf(card).slice(0, -1));
    const [first, second] = [ranks.slice(0, 2), ranks.slice(2)].map((pair) => pair.join("; "));
    this.#writeCell(suit, -1, first || "0", first && suit, pileInWords(position, suit));
    this.#grid.write(`${addressIn(suit, -1)[0]}3`, second, `suit-${suit}`);
  }

  /** @param {Pile} pile @param {number} index */
  #cell(pile, index) {
    return /** @type {HTMLElement} */ (this.#grid.cells.get(addressIn(pile, index)));
  }
}

/** The cost that a toolbar button shows, or "" if none. @param {string} id */
const costOf = (id) => (byId(id).hidden ? "" : byId(`${id}-cost`).textContent);

/**
 * How many cards are left or, with none, what a recycle costs.
 * @param {Position} position @param {number | null} recycleCost
 */
function stockText(position, recycleCost) {
  const left = position.piles[STOCK].length;
  if (left || !position.canDraw) return String(left);
  const limit = Number.isFinite(position.recyclesLeft) ? ` ×${position.recyclesLeft}` : "";
  return `↻ ${recycleCost ?? ""}${limit}`;
}
