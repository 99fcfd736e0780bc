/** A position whose cards are all known, in the terms of games/engine/board.py. */

/** @import { Position } from "../game/position.js" */
/** @import { Card } from "../game/types.js" */
import { COLUMNS, FOUNDATIONS, STOCK, WASTE } from "../game/piles.js";

/**
 * @typedef {object} KnownBoard
 * @property {{down: number, up: Card[]}[]} tableau
 * @property {Card[]} stock The first card is drawn first.
 * @property {Card[]} waste The last card is on top.
 * @property {Record<string, number>} foundations Heights, by suit.
 */

/** A fresh copy, which the caller may change. @param {Position} position @returns {KnownBoard} */
export function boardOf({ piles, faces, down }) {
  /** @param {string} pile */
  const cardsIn = (pile) => piles[pile].map((id) => /** @type {Card} */ (faces[id]));
  return {
    tableau: COLUMNS.map((pile) => ({ down: down[pile], up: cardsIn(pile).slice(down[pile]) })),
    stock: cardsIn(STOCK).reverse(),
    waste: cardsIn(WASTE),
    foundations: Object.fromEntries(FOUNDATIONS.map((suit) => [suit, piles[suit].length])),
  };
}
