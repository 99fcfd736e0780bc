/** Shows a mistake on the board, and in the row of seen stock cards below it. */

/** @import { Board } from "../board/board.js" */
/** @import { Position } from "../game/position.js" */
/** @import { Card } from "../game/types.js" */
import { markWrongMove, placesInView } from "../board/marks.js";
import { seenStockItems } from "../board/seen-stock.js";
import { STOCK, WASTE } from "../game/piles.js";
import { parseMove } from "../game/position.js";
import { byId } from "../lib/dom.js";

/** @typedef {{move?: string, cards?: Card[]}} Blamed A move, and the cards of its cause. */

/**
 * @param {Board} board @param {Position} position
 * @param {Set<Card | null>} seen The stock's cards that the player had seen.
 * @param {Blamed} blamed
 */
export function markMistake(board, position, seen, blamed) {
  const cards = causesOf(blamed);
  markWrongMove(board, position, blamed.move ?? "");
  board.mark(
    "named",
    placesInView(position, cards).map(({ pile, index }) => board.run(pile, index)[0].element),
  );
  showSeenStock(position, seen, cards);
}

/** The cards besides the one that moved. @param {Blamed} blamed */
export const causesOf = ({ move = "", cards = [] }) =>
  cards.filter((card) => card !== parseMove(move).card);

/** @param {Position} position @param {Set<Card | null>} seen @param {Card[]} marked */
export function showSeenStock({ faces, piles }, seen, marked) {
  const known = (/** @type {number} */ id) => (seen.has(faces[id]) ? faces[id] : null);
  const row = { waste: piles[WASTE].map(known), stock: piles[STOCK].map(known).reverse() };
  byId("stock").replaceChildren(...seenStockItems(row, marked));
}
