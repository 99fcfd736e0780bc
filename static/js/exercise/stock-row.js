/** The waste and the stock laid out face up, in the order and the groups in which they are drawn. */

/** @import { Position } from "../game/position.js" */
/** @import { Card } from "../game/types.js" */
/** @import { Line, Reach } from "./line.js" */
import { rankGlyph, suitGlyph } from "../board/glyphs.js";
import { boardOf } from "../engine/board.js";
import { nameOf } from "../game/cards.js";
import { WASTE } from "../game/piles.js";
import { byId, make } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";

/** More cards than this take two rows, on a narrow screen. */
const ONE_ROW = 12;
/** Farther than a tap slips, since a drop may play the card. */
const DRAG_AFTER_PX = 24;
/** Between groups, in cards' widths, as in stock-row.css. */
const GAP = 0.24;
/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

export class StockRow {
  element = byId("stock-row");
  /** @type {Map<Card, HTMLButtonElement>} In their order. */
  #buttons = new Map();
  /** As last laid out. The buttons stay while it does, or a press would lose its click. */
  #arrangement = "";
  #rows = 1;
  /** @type {{card: Card, event: PointerEvent} | undefined} Until it is released or dragged. */
  #pressed;
  #onPress;

  /**
   * @param {(card: Card) => void} onPress
   * @param {(card: Card, event: PointerEvent) => void} onDrag Called once, as a drag begins.
   */
  constructor(onPress, onDrag) {
    this.#onPress = onPress;
    addEventListener("pointermove", (event) => {
      const pressed = this.#pressed;
      if (pressed?.event.pointerId !== event.pointerId) return;
      const distance = Math.hypot(event.x - pressed.event.x, event.y - pressed.event.y);
      if (event.buttons && distance < DRAG_AFTER_PX) return;
      this.#pressed = undefined;
      if (event.buttons) onDrag(pressed.card, event);
    });
    addEventListener("pointerup", () => {
      this.#pressed = undefined;
    });
    this.element.addEventListener("keydown", (event) => this.#step(event));
  }

  get hasFocus() {
    return this.element.contains(document.activeElement);
  }

  /**
   * The row keeps its size for the whole exercise, so that the board does.
   * @param {Position} start @param {"marked" | "plain" | "hidden"} look
   */
  open(start, look) {
    const { waste, stock } = boardOf(start);
    const count = waste.length + stock.length;
    this.#rows = count > ONE_ROW ? 2 : 1;
    this.#arrangement = "";
    this.element.hidden = look === "hidden" || count === 0;
  }

  /** @param {Line} line @param {Card[]} named */
  show({ settled, position, reachable, hasFreeDraws }, named) {
    if (this.element.hidden) return;
    const { waste, stock } = boardOf(settled);
    const arrangement = `${waste}|${stock}`;
    if (arrangement !== this.#arrangement) this.#layOut(waste, stock, settled.rules.draw);
    this.#arrangement = arrangement;
    const top = position.cardsIn(WASTE).at(-1)?.face;
    const tabStop = top ?? [...this.#buttons.keys()][0];
    for (const [card, button] of this.#buttons) {
      const reach = reachable.get(card);
      if (hasFreeDraws)
        button.dataset.reach = !reach ? "never" : reach.afterRecycle ? "recycle" : "pass";
      button.ariaLabel = hasFreeDraws ? labelOf(card, reach) : nameOf(card);
      button.ariaDisabled = String(!hasFreeDraws || !reach);
      button.ariaCurrent = card === top ? "true" : null;
      button.tabIndex = card === tabStop ? 0 : -1;
      button.classList.toggle("named", named.includes(card));
    }
  }

  /** @param {Card[]} waste @param {Card[]} stock @param {number} draw */
  #layOut(waste, stock, draw) {
    const cards = [...waste, ...stock];
    this.#buttons = new Map(cards.map((card) => [card, this.#makeButton(card)]));
    const rows = inRows([...inGroups(waste, draw), ...inGroups(stock, draw)], this.#rows);
    /** @param {Card[]} group */
    const makeGroup = (group) =>
      make("span", "", ...group.flatMap((card) => this.#buttons.get(card) ?? []));
    const widths = rows.map((row) => row.flat().length + row.length * (draw > 1 ? GAP : GAP / 4));
    const { style, dataset } = this.element;
    style.setProperty("--widest-row", String(Math.max(1, ...widths)));
    style.setProperty("--all-rows", String(1 + widths.reduce((sum, width) => sum + width)));
    dataset.draw = String(draw);
    this.element.replaceChildren(...rows.map((row) => make("div", "", ...row.map(makeGroup))));
  }

  /** @param {Card} card */
  #makeButton(card) {
    const button = make("button", `suit-${card[1]}`);
    button.dataset.stockCard = card;
    const face = rankGlyph(card[0], 7.5, 5, 14.5) + suitGlyph(card[1], 12.5, 30, 14);
    button.innerHTML = `<svg viewBox="0 0 25 41" aria-hidden="true">${face}</svg>`;
    button.append(make("span", "sheet-only", card.replace("T", "10")));
    button.addEventListener("click", () => this.#onPress(card));
    button.addEventListener("pointerdown", (event) => {
      this.#pressed = { card, event };
    });
    return button;
  }

  /** Left and right visit every card, so that a screen reader hears the whole order. @param {KeyboardEvent} event */
  #step(event) {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    event.stopPropagation();
    const buttons = [...this.#buttons.values()];
    const index =
      buttons.indexOf(/** @type {HTMLButtonElement} */ (event.target)) + ARROWS[event.key];
    buttons.at(index % buttons.length)?.focus();
  }
}

/** @param {Card} card @param {Reach | undefined} reach */
function labelOf(card, reach) {
  const values = { card: nameOf(card) };
  if (!reach) return gettext("%(card)s, out of reach", values);
  return reach.afterRecycle
    ? gettext("%(card)s, comes up after a recycle", values)
    : gettext("%(card)s, comes up in this pass", values);
}

/** @param {Card[]} cards @param {number} size */
const inGroups = (cards, size) =>
  cards.flatMap((_, index) => (index % size ? [] : [cards.slice(index, index + size)]));

/** Rows of about one length, which split no group. @param {Card[][]} groups @param {number} count */
function inRows(groups, count) {
  if (count === 1) return [groups];
  const half = groups.flat().length / 2;
  const first = groups.filter(
    (group, index) => groups.slice(0, index).flat().length + group.length / 2 <= half,
  );
  return [first, groups.slice(first.length)];
}
