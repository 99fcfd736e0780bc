/** The end of a game at a shared table, when a player's cards need nothing but sending home. */

/** @import { Position } from "../game/position.js" */
/** @import { Card } from "../game/types.js" */
import { CARDS, rankOf } from "../game/cards.js";
import { COLUMNS, STOCK, WASTE } from "../game/piles.js";
import { moveTo } from "../game/position.js";

/** @param {Position} position */
export const uncoveredCards = (position) =>
  [WASTE, ...COLUMNS].flatMap((pile) => position.cardsIn(pile).at(-1)?.face ?? []);

/** The uncovered cards that can go home now, lowest first. @param {Position} position */
export const cardsThatFit = (position) =>
  uncoveredCards(position)
    .filter((card) => position.fitsHome(card))
    .sort((a, b) => rankOf(a) - rankOf(b));

/** @param {Position} position */
export const hasTalon = ({ piles }) => piles[STOCK].length + piles[WASTE].length > 0;

/** Whether no column hides a card, and draws reach all the rest. @param {Position} position */
export const canFinish = (position) =>
  COLUMNS.every((pile) => position.cardsIn(pile).every(({ face }) => face)) &&
  (position.rules.draw === 1 || !hasTalon(position));

/**
 * A card to send home, or else a draw towards one. Once `canFinish`, the stock and the waste hold
 * whatever is neither in a column nor home, so this needs no unseen card.
 * @param {Position} position @param {Card[]} home The player's own cards on the piles.
 */
export function finishingMove(position, home) {
  const [card] = cardsThatFit(position);
  if (card) return moveTo(card, card[1]);
  const inColumns = COLUMNS.flatMap((pile) => position.cardsIn(pile).map(({ face }) => face));
  const talon = CARDS.filter((each) => !home.includes(each) && !inColumns.includes(each));
  return hasTalon(position) && talon.some((each) => position.fitsHome(each)) ? "D" : undefined;
}
