/** The position of an exercise, from the `board` and `rules` that the API gives for a puzzle. */

/** @import { Card, Rules } from "../game/types.js" */
import { RANKS } from "../game/cards.js";
import { COLUMNS, FOUNDATIONS, STOCK, WASTE } from "../game/piles.js";
import { Position } from "../game/position.js";

/**
 * @typedef {object} OpenBoard A board whose stock is known.
 * @property {Card[]} stock The next card first.
 * @property {Card[]} waste The top card last.
 * @property {Record<string, number>} foundations
 * @property {{down: number, up: Card[], under?: Card}[]} tableau A lesson may name the top card
 *   that is face down.
 */

/** @param {{board: OpenBoard, rules: Rules}} exercise */
export function positionOf({ board, rules }) {
  /** @type {(Card | null)[]} */
  const faces = [];
  /** @param {(Card | null)[]} cards */
  const idsOf = (cards) => cards.map((card) => faces.push(card) - 1);
  /** @type {Position["piles"]} */
  const piles = { [STOCK]: idsOf(board.stock).reverse(), [WASTE]: idsOf(board.waste) };
  for (const suit of FOUNDATIONS)
    piles[suit] = idsOf([...RANKS.slice(0, board.foundations[suit])].map((rank) => rank + suit));
  /** @type {Position["down"]} */
  const hidden = {};
  for (const [index, column] of COLUMNS.entries()) {
    const { down, up, under = null } = board.tableau[index];
    const backs = Array.from({ length: down }, (_, row) => (row === down - 1 ? under : null));
    piles[column] = idsOf([...backs, ...up]);
    hidden[column] = down;
  }
  return new Position(rules, faces, piles, hidden, 0);
}
