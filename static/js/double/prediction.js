/** What a player sees of the shared piles before the server has answered, and after it says no. */

/** @import { Position } from "../game/position.js" */
/** @import { Card } from "../game/types.js" */
/** @import { Piles } from "../watch/types.js" */
import { RANKS, rankOf } from "../game/cards.js";
import { FOUNDATIONS, WASTE } from "../game/piles.js";
import { parseMove } from "../game/position.js";
import { cardsOfPile, pileTaking, withCardHome } from "../watch/piles.js";

/** @param {Piles} shared @param {number} seat @returns {Card[]} */
export const cardsHomeOf = (shared, seat) =>
  shared.piles
    .flatMap((_, index) => cardsOfPile(shared, index))
    .filter((each) => each.seat === seat)
    .map(({ card }) => card);

/**
 * The piles of a frame, with the cards that the player has sent home since. The game and the frames
 * come by different sockets, so either may be ahead. A card whose place has gone is on no pile
 * until the server answers.
 * @param {Piles} shared @param {Position} position @param {number} seat
 */
export function predictPiles(shared, position, seat) {
  const known = cardsHomeOf(shared, seat);
  return FOUNDATIONS.flatMap((suit) => position.cardsIn(suit))
    .flatMap(({ face }) => (face && !known.includes(face) ? face : []))
    .reduce((piles, card) => withCardHome(piles, card, seat) ?? piles, shared);
}

/**
 * The seat that took the last place for a card, if these piles have none left for it. A card goes
 * on the first pile that fits, so its latest copy is on the last pile that has one.
 * @param {Piles} shared @param {Card} card
 */
export function takerOf(shared, card) {
  if (pileTaking(shared, card) >= 0) return undefined;
  const rank = rankOf(card);
  const last = shared.piles.findLastIndex((top) => top[1] === card[1] && rankOf(top) >= rank);
  return shared.pile_seats[last]?.[rank - 1];
}

/** The cards besides Aces that the piles take. @param {Piles} shared @returns {Card[]} */
export const wantedBy = ({ piles }) =>
  piles.flatMap((top) => (rankOf(top) < RANKS.length ? RANKS[rankOf(top)] + top[1] : []));

/**
 * Of the moves made after a refused one, those that still do what the player meant. No draw is kept
 * that would bury a card which has gone back to the waste.
 * @param {Position} position Before the refused move.
 * @param {string} refused @param {string[]} later
 */
export function movesToKeep(position, refused, later) {
  let now = position;
  /** @param {string} move */
  const isFromWaste = (move) => now.find(parseMove(move).card)?.pile === WASTE;
  let isWasteBack = isFromWaste(refused);
  return later.filter((move) => {
    if (move === "R") return true;
    const next = move === "D" && isWasteBack ? null : now.after(move);
    if (next) now = next;
    else isWasteBack ||= isFromWaste(move);
    return next !== null;
  });
}
