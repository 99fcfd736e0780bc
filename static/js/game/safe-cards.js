/** @import { Card } from "./types.js" */
/** @import { Position } from "./position.js" */
import { isRed, rankOf } from "./cards.js";
import { COLUMNS, FOUNDATIONS, WASTE } from "./piles.js";

/**
 * The cards that can go to a foundation, and that no card in play could need to lie on. In draw 3
 * a waste card is never safe, since taking it changes which cards the next pass shows.
 * @param {Position} position
 * @returns {Card[]}
 */
export function safeCards(position) {
  const piles = position.rules.draw === 1 ? [...COLUMNS, WASTE] : COLUMNS;
  const tops = piles.flatMap((pile) => position.cardsIn(pile).at(-1)?.face ?? []);
  return tops.filter((card) => {
    const others = FOUNDATIONS.filter((suit) => isRed(`A${suit}`) !== isRed(card));
    const unneeded = others.every((suit) => position.piles[suit].length >= rankOf(card) - 1);
    return position.targets(card).includes(card[1]) && (unneeded || rankOf(card) <= 2);
  });
}
