/** The rules of the shared piles, as in games/engine/shared.py. */

/** @import { Card } from "../game/types.js" */
/** @import { Piles } from "./types.js" */
import { RANKS, rankOf } from "../game/cards.js";

/** @type {Piles} */
export const NO_PILES = { piles: [], pile_seats: [] };

/**
 * The index of the pile that takes a card, or -1. An Ace starts the next pile.
 * @param {Piles} shared @param {Card} card
 */
export function pileTaking({ piles }, card) {
  const rank = rankOf(card);
  return rank === 1 ? piles.length : piles.indexOf(RANKS[rank - 2] + card[1]);
}

/**
 * The piles after a seat sends a card home; null if none takes it.
 * @param {Piles} shared @param {Card} card @param {number} seat An index.
 * @returns {Piles | null}
 */
export function withCardHome(shared, card, seat) {
  const index = pileTaking(shared, card);
  if (index < 0) return null;
  return {
    piles: shared.piles.toSpliced(index, 1, card),
    pile_seats: shared.pile_seats.toSpliced(index, 1, [...(shared.pile_seats[index] ?? []), seat]),
  };
}

/**
 * A pile's cards from the Ace up, each with the index of its seat.
 * @param {Piles} shared @param {number} index
 */
export const cardsOfPile = ({ piles, pile_seats }, index) =>
  (pile_seats[index] ?? []).map((seat, rank) => ({ card: RANKS[rank] + piles[index][1], seat }));
