/** @import { Card, Rules } from "../game/types.js" */
/** @import { Spot } from "./spots.js" */
/** @import { TableSeat } from "./types.js" */
import { CARDS } from "../game/cards.js";
import { COLUMNS, FOUNDATIONS, STOCK, WASTE } from "../game/piles.js";
import { make } from "../lib/dom.js";
import { ngettext } from "../lib/i18n.js";
import { deckMark, smallCard } from "./small-card.js";
import { spotsOf } from "./spots.js";
import { seatPilesInWords, seatStateInWords } from "./words.js";

/**
 * One seat's table, to watch. It fills the width that it is given, from a thumbnail up, and the
 * height too if its parent sets one.
 *
 * Its element has `data-seat` (the index), `data-seq`, `data-home` and `data-state`. Each card has
 * `data-in`, its pile, and `data-face` if it is face up.
 */
export class SeatView {
  /** A place in the heading for the page's own additions, such as a reaction. */
  extras = make("span", "seat-extras");
  #name = make("bdi", "seat-name");
  #home = make("span", "seat-home");
  #state = make("span", "seat-state");
  #stockCount = make("span", "seat-stock");
  #felt = make("div", "seat-cards", this.#stockCount);
  #words = make("ul", "unseen");
  /** @type {Map<string, HTMLElement>} By the spot's key. */
  #cards = new Map();
  #shownBoard = "";
  #rules;
  #isShared;

  /**
   * @param {number} index The seat's place in `seats`, which chooses its deck's back.
   * @param {Rules} rules
   * @param {boolean} isShared Whether its foundations are the shared piles.
   */
  constructor(index, rules, isShared) {
    this.#rules = rules;
    this.#isShared = isShared;
    const mark = isShared ? [deckMark(index)] : [];
    const heading = make("div", "seat-heading", ...mark, this.#name, this.extras, this.#home);
    this.element = make("div", "seat-view", heading, this.#state, this.#felt, this.#words);
    this.element.role = "group";
    this.element.dataset.seat = String(index);
    if (isShared) this.element.dataset.deck = String(index);
    this.#felt.ariaHidden = "true";
    this.#felt.prepend(
      makeSlot(STOCK, 0),
      makeSlot(WASTE, 1),
      ...(isShared ? [] : FOUNDATIONS.map((suit, index) => makeSlot(suit, 3 + index))),
      ...COLUMNS.map(makeSlot),
    );
  }

  /** @param {Omit<TableSeat, "seat">} seat */
  show(seat) {
    const { name, home, board, seq, status, stuck } = seat;
    const state = status === "playing" && stuck ? "stuck" : status;
    Object.assign(this.element.dataset, { seq, home, state });
    this.element.style.setProperty("--done", String(home / CARDS.length));
    this.element.ariaLabel = name;
    this.#name.textContent = name;
    this.#home.textContent = ngettext("%(count)s home", "%(count)s home", home);
    this.#state.textContent = seatStateInWords(seat);

    // A frame has every seat, and usually only one has moved.
    const shown = JSON.stringify(board);
    if (shown === this.#shownBoard) return;
    this.#shownBoard = shown;
    this.#stockCount.textContent = board?.stock ? String(board.stock) : "";
    this.#showCards(board ? spotsOf(board, this.#rules.draw, this.#isShared) : []);
    this.#showWords(board ? seatPilesInWords(board, this.#rules, this.#isShared) : []);
  }

  /**
   * Where a card is on the screen. One that has not shown yet is taken to come from the waste.
   * @param {Card} card
   */
  rectOf(card) {
    const element = this.#cards.get(card) ?? this.#felt.querySelector(`[data-place=${WASTE}]`);
    return element?.getBoundingClientRect();
  }

  /** @param {Spot[]} spots */
  #showCards(spots) {
    const before = this.#cards;
    this.#cards = new Map();
    spots.forEach(({ key, face, pile, across, inFan = 0, inColumn }, order) => {
      const card = before.get(key) ?? this.#felt.appendChild(smallCard(face));
      before.delete(key);
      this.#cards.set(key, card);
      card.dataset.in = pile;
      card.classList.toggle("in-column", Boolean(inColumn));
      const { depth = 0, span = 0 } = inColumn ?? {};
      card.style.cssText = `--across:${across};--in-fan:${inFan};--depth:${depth};--share:${span && depth / span};z-index:${order}`;
    });
    for (const gone of before.values()) gone.remove();
  }

  /** The lines keep their elements, so that a screen reader keeps its place. @param {string[]} lines */
  #showWords(lines) {
    const list = this.#words;
    while (list.children.length > lines.length) list.lastElementChild?.remove();
    lines.forEach((line, index) => {
      const item = list.children[index] ?? list.appendChild(make("li"));
      if (item.textContent !== line) item.textContent = line;
    });
  }
}

/** @param {string} pile @param {number} across */
function makeSlot(pile, across) {
  const slot = make("div", COLUMNS.includes(pile) ? "small-slot in-column" : "small-slot");
  slot.dataset.place = pile;
  slot.style.setProperty("--across", String(across));
  return slot;
}
