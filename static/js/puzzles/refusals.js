/** Why the rules refuse a move. */

/** @import { Pile } from "../game/piles.js" */
/** @import { Position } from "../game/position.js" */
/** @import { Card } from "../game/types.js" */
import { labelOf } from "../board/seen-stock.js";
import { isRed, KING, RANKS, rankOf } from "../game/cards.js";
import { COLUMNS, FOUNDATIONS } from "../game/piles.js";
import { gettext } from "../lib/i18n.js";

/**
 * @param {Position} position @param {Card} card
 * @param {Pile} [pile] Where it was to go. Without one, it has no place at all.
 */
export function whyRefused(position, card, pile) {
  const from = position.find(card);
  if (!from || pile === from.pile) return undefined;
  const values = { card: labelOf(card) };
  if (!pile) return whyNoPlace(card, from);
  if (COLUMNS.includes(pile)) return whyNotOnto(card, position.cardsIn(pile).at(-1)?.face);
  if (!FOUNDATIONS.includes(pile)) return undefined;
  const height = position.piles[card[1]].length;
  if (height >= rankOf(card)) return gettext("%(card)s is already home.", values);
  if (height < rankOf(card) - 1) {
    const other = labelOf(RANKS[height] + card[1]);
    return gettext("Not yet: %(other)s has to go home before %(card)s.", { ...values, other });
  }
  const isCovered = from.index < position.piles[from.pile].length - 1;
  return isCovered ? gettext("%(card)s has to be uncovered first.", values) : undefined;
}

/** @param {Card} card @param {{pile: Pile, index: number}} from */
function whyNoPlace(card, { pile, index }) {
  const values = { card: labelOf(card) };
  if (FOUNDATIONS.includes(pile)) return gettext("%(card)s is already home.", values);
  if (rankOf(card) === KING) {
    return index === 0 && COLUMNS.includes(pile)
      ? gettext("%(card)s already has a column of its own.", values)
      : gettext("%(card)s has no place yet. It needs an empty column.", values);
  }
  const suits = [...(isRed(card) ? "CS" : "DH")];
  const [one, other] = suits.map((suit) => labelOf(RANKS[rankOf(card)] + suit));
  return gettext("%(card)s has no place to move to. It needs a free %(one)s or %(other)s.", {
    ...values,
    one,
    other,
  });
}

/** @param {Card} card @param {Card | null | undefined} top */
function whyNotOnto(card, top) {
  if (!top) return gettext("Only a King may fill an empty column.");
  const values = { card: labelOf(card), other: labelOf(top) };
  return rankOf(top) === rankOf(card) + 1
    ? gettext("%(card)s and %(other)s are the same colour. Red and black must take turns.", values)
    : gettext("%(card)s is not exactly one lower than %(other)s.", values);
}
