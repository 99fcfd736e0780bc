/** Marks a wrong move on the board, and the cards that a sentence names. */

/** @import { Position } from "../game/position.js" */
/** @import { Card } from "../game/types.js" */
/** @import { Board } from "./board.js" */
import { COLUMNS, PILES, STOCK } from "../game/piles.js";
import { parseMove } from "../game/position.js";

/** @param {Board} board @param {Position} position @param {string} move From here, or "". */
export function markWrongMove(board, position, move) {
  const { card, target } = parseMove(move);
  const from = position.find(card);
  const moved = from ? [board.run(from.pile, from.index)[0].element] : [];
  board.mark("blamed", move === "D" ? [board.topOf(STOCK)] : moved);
  board.mark("blamed-place", from ? [board.topOf(target)] : []);
}

/**
 * Where these cards lie in view. A mark on a card deep in a pile would seem to be on the top one.
 * @param {Position} position @param {Card[]} cards
 */
export const placesInView = (position, cards) =>
  PILES.flatMap((pile) =>
    position.cardsIn(pile).flatMap(({ face }, index, all) => {
      const isInView = COLUMNS.includes(pile) || index === all.length - 1;
      return face && cards.includes(face) && isInView ? { pile, index } : [];
    }),
  );
