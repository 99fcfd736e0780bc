/** Shows a mistake on the board, and in the row of seen stock cards below it. */

/** @import { Board } from "../board/board.js" */
/** @import { Position } from "../game/position.js" */
/** @import { Card } from "../game/types.js" */
import { seenStockItems } from "../board/seen-stock.js";
import { COLUMNS, PILES, STOCK, WASTE } from "../game/piles.js";
import { parseMove } from "../game/position.js";
import { byId } from "../lib/dom.js";

/**
 * @param {Board} board @param {Position} position
 * @param {Set<Card | null>} seen The stock's cards that the player had seen.
 * @param {{move?: string, cards?: Card[]}} blamed A move from here, and the cards of its cause.
 */
export function markMistake(board, position, seen, { move = "", cards = [] }) {
  const { card, target } = parseMove(move);
  const from = position.find(card);
  const moved = from ? [board.run(from.pile, from.index)[0].element] : [];
  board.mark("blamed", move === "D" ? [board.topOf(STOCK)] : moved);
  board.mark("blamed-place", from ? [board.topOf(target)] : []);

  const others = cards.filter((each) => each !== card);
  const named = cardsInView(position).filter(({ face }) => face && others.includes(face));
  board.mark(
    "named",
    named.map(({ id }) => board.sprites[id].element),
  );

  const { faces, piles } = position;
  const known = (/** @type {number} */ id) => (seen.has(faces[id]) ? faces[id] : null);
  const row = { waste: piles[WASTE].map(known), stock: piles[STOCK].map(known).reverse() };
  byId("stock").replaceChildren(...seenStockItems(row, others));
}

/** A mark on a card deep in a pile would seem to be on the top one. @param {Position} position */
const cardsInView = (position) =>
  PILES.flatMap((pile) => position.cardsIn(pile).slice(COLUMNS.includes(pile) ? 0 : -1));
