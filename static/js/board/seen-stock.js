/** The waste and the stock in one row, as a player with a perfect memory knows them. */

/** @import { Card } from "../game/types.js" */
import { nameOf, SUITS } from "../game/cards.js";
import { make } from "../lib/dom.js";
import { pgettext } from "../lib/i18n.js";

/**
 * @typedef {object} SeenStock Null stands for a card that has not been seen.
 * @property {(Card | null)[]} waste The top card last.
 * @property {(Card | null)[]} stock The next card first.
 */

/**
 * The items of an `ol.remembered`.
 * @param {SeenStock} seen
 * @param {Card[]} marked
 */
export function seenStockItems({ waste, stock }, marked = []) {
  return [...waste, ...stock].map((card, index) => {
    const item = card ? make("li", `suit-${card[1]}`, labelOf(card)) : make("li", "", "?");
    item.title = card ? nameOf(card) : pgettext("a card", "face down");
    if (card && marked.includes(card)) item.classList.add("marked");
    if (index === waste.length - 1) item.ariaCurrent = "true";
    return item;
  });
}

/** As "10♠". @param {Card} card */
export const labelOf = (card) => card[0].replace("T", "10") + "♣♦♥♠"[SUITS.indexOf(card[1])];
