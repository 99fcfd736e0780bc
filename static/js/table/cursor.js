/** Which card the keyboard is on. Both views show the same one. */

/** @import { Pile } from "../game/piles.js" */
/** @import { Position } from "../game/position.js" */
import { COLUMNS, FOUNDATIONS, STOCK, WASTE } from "../game/piles.js";

// What lies above each column. The waste's fan spreads over two.
const ABOVE = [STOCK, WASTE, WASTE, ...FOUNDATIONS];

export class Cursor {
  /** @type {Pile} */
  pile = STOCK;
  /** How many cards lie on the chosen one. */
  #depth = 0;

  /** @param {Pile} pile */
  goTo(pile, depth = 0) {
    this.pile = pile;
    this.#depth = depth;
  }

  /** The chosen card's place in its pile, or -1 if it has none. @param {Position} position */
  index(position) {
    if (position.isShared(this.pile)) return -1;
    const top = position.piles[this.pile].length - 1;
    return Math.max(top - this.#depth, Math.min(top, position.down[this.pile] ?? top));
  }

  /** @param {Position} position */
  card(position) {
    return position.cardsIn(this.pile)[this.index(position)]?.face ?? null;
  }

  /**
   * @param {string} arrow @param {Position} position
   * @param {boolean} mirrored Whether the top row runs right to left.
   */
  move(arrow, position, mirrored) {
    const above = mirrored ? ABOVE.toReversed() : ABOVE;
    const column = COLUMNS.indexOf(this.pile);
    const index = this.index(position);
    const depth = position.piles[this.pile].length - 1 - index;
    if (arrow === "ArrowLeft" || arrow === "ArrowRight") {
      const row = column < 0 ? [...new Set(above)] : COLUMNS;
      const next = row.indexOf(this.pile) + (arrow === "ArrowLeft" ? -1 : 1);
      this.goTo(row[(next + row.length) % row.length]);
    } else if (column < 0) {
      if (arrow === "ArrowDown") this.goTo(COLUMNS[above.indexOf(this.pile)]);
    } else if (arrow === "ArrowDown") {
      this.#depth = Math.max(0, depth - 1);
    } else if (index > position.down[this.pile]) {
      this.#depth = depth + 1;
    } else {
      this.goTo(above[column]);
    }
  }
}
