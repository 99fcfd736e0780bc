/** Where a tap may send a card, when a wrong guess would cost the player the exercise. */

/** @import { Position } from "../game/position.js" */
/** @import { Card } from "../game/types.js" */
import { rankOf } from "../game/cards.js";
import { COLUMNS } from "../game/piles.js";

/**
 * The places that a player has to choose between. Empty columns are all alike, and an Ace or a two
 * is never of more use in a column than on its foundation.
 * @param {Position} position @param {Card} card
 */
export function distinctPlaces(position, card) {
  const targets = position.targets(card);
  if (targets.includes(card[1]) && rankOf(card) <= 2) return [card[1]];
  const from = position.find(card);
  const standsAlone = from?.index === 0 && COLUMNS.includes(from.pile);
  const spaces = targets.filter((pile) => COLUMNS.includes(pile) && !position.piles[pile].length);
  return targets.filter((pile) => !spaces.includes(pile) || (pile === spaces[0] && !standsAlone));
}
