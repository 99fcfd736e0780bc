/** @import { Card } from "./types.js" */
import { pgettext } from "../lib/i18n.js";

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
export const CARDS = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
export const KING = RANKS.length;

/** @type {Record<string, string>} The other ranks are their own names. */
const RANK_NAMES = {
  A: pgettext("card rank", "Ace"),
  T: "10",
  J: pgettext("card rank", "Jack"),
  Q: pgettext("card rank", "Queen"),
  K: pgettext("card rank", "King"),
};
export const SUIT_NAMES = [
  pgettext("card suit", "clubs"),
  pgettext("card suit", "diamonds"),
  pgettext("card suit", "hearts"),
  pgettext("card suit", "spades"),
];

/** @param {Card} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;

/** @param {Card} card */
export const suitOf = (card) => SUITS.indexOf(card[1]);

/** @param {Card} card */
export const isRed = (card) => "DH".includes(card[1]);

/** @param {Card} card */
export function nameOf(card) {
  const [rank, suit] = [RANK_NAMES[card[0]] ?? card[0], SUIT_NAMES[suitOf(card)]];
  // Translators: A card's spoken name, as "Queen of hearts" or "7 of clubs".
  return pgettext("card name", "%(rank)s of %(suit)s", { rank, suit });
}
