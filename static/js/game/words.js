/** The game in words, for screen readers, hints and reviews. */

/** @import { Pile } from "./piles.js" */
/** @import { PlacedCard, Position } from "./position.js" */
import { gettext, ngettext, pgettext } from "../lib/i18n.js";
import { nameOf, SUIT_NAMES } from "./cards.js";
import { COLUMNS, FOUNDATIONS, PILES, STOCK, WASTE, WASTE_SHOWN } from "./piles.js";
import { parseMove } from "./position.js";

/** @param {Pile} pile */
export function pileName(pile) {
  if (pile === STOCK) return pgettext("pile", "stock");
  if (pile === WASTE) return pgettext("pile", "waste");
  if (COLUMNS.includes(pile)) return pgettext("pile", "column %(number)s", { number: pile });
  return pgettext("pile", "%(suit)s foundation", { suit: SUIT_NAMES[FOUNDATIONS.indexOf(pile)] });
}

/** @param {string} move A draw, a card move or auto-complete. */
export function moveInWords(move) {
  if (move === "A") return pgettext("move", "auto-complete");
  // Translators: A move's name. It stands alone, or after a colon as in "Hint: turning the stock."
  if (move === "D") return pgettext("move", "turning the stock");
  const { card, target } = parseMove(move);
  const values = { card: nameOf(card), number: target };
  return COLUMNS.includes(target)
    ? pgettext("move", "%(card)s to column %(number)s", values)
    : pgettext("move", "%(card)s to its foundation", values);
}

/** As "Column 3: 2 face down, 8 of spades, 7 of hearts". @param {Position} position @param {Pile} pile */
export function pileInWords(position, pile) {
  const name = pileName(pile);
  // Translators: Spoken, as "Column 3: 2 face down, 8 of spades, 7 of hearts".
  return gettext("%(pile)s: %(contents)s", {
    pile: name[0].toUpperCase() + name.slice(1),
    contents: contents(position, pile),
  });
}

/** @param {Position} position */
export const boardInWords = (position) =>
  asSentences(PILES.map((pile) => pileInWords(position, pile)));

/**
 * A move, and the cards that it brought to the top.
 * @param {string} move @param {Position} before @param {Position} after
 */
export function changeInWords(move, before, after) {
  const { target } = parseMove(move);
  const changed = [WASTE, ...COLUMNS].filter(
    (pile) => pile !== target && before.piles[pile].at(-1) !== after.piles[pile].at(-1),
  );
  const recycled =
    after.recycles > before.recycles
      ? [pgettext("the waste became the stock", "Stock refilled")]
      : [];
  const opening =
    move === "U"
      ? [pgettext("a move was taken back", "Undone")]
      : target
        ? [moveInWords(move)]
        : recycled;
  const emptied = move === "D" && after.piles[STOCK].length === 0 ? [STOCK] : [];
  const piles = [...changed, ...emptied].map((pile) => pileInWords(after, pile));
  return asSentences([...opening, ...piles]);
}

/** At a shared table, the others' cards may not be. @param {{kind: string}} game */
export const winInWords = ({ kind }) =>
  kind === "shared" ? gettext("All your cards are home.") : gettext("Every card is home.");

/** @param {string[]} statements */
export function asSentences(statements) {
  // Translators: Ends a spoken statement with a full stop.
  return statements.map((statement) => gettext("%(statement)s.", { statement })).join(" ");
}

/** @param {Position} position @param {Pile} pile */
function contents(position, pile) {
  if (position.isShared(pile)) return sharedContents(position, pile);
  const cards = position.cardsIn(pile);
  if (pile === STOCK && cards.length === 0 && position.piles[WASTE].length > 0) {
    const { recyclesLeft } = position;
    return Number.isFinite(recyclesLeft)
      ? pgettext("the stock", "empty, refills left: %(count)s", { count: recyclesLeft })
      : pgettext("the stock", "empty, can be refilled");
  }
  if (cards.length === 0) return pgettext("a pile", "empty");
  if (pile === STOCK) return ngettext("%(count)s card", "%(count)s cards", cards.length);
  if (!COLUMNS.includes(pile)) {
    const shown = pile === WASTE ? Math.min(position.rules.draw, WASTE_SHOWN) : 1;
    const names = cards.slice(-shown).map(cardInWords);
    // Translators: A card and those that it covers, as "7 of hearts, over King of clubs".
    return names.reduce((below, card) => gettext("%(card)s, over %(below)s", { card, below }));
  }
  const down = position.down[pile];
  // Translators: The count is of cards.
  const hidden = down ? [ngettext("%(count)s face down", "%(count)s face down", down)] : [];
  return [...hidden, ...cards.slice(down).map(cardInWords)].join(pgettext("in a list", ", "));
}

/** @param {Position} position @param {Pile} suit */
function sharedContents({ sharedTops }, suit) {
  const tops = (sharedTops ?? [])
    .filter(({ card }) => card[1] === suit)
    // Translators: The top card of a shared pile, and who played it.
    .map(({ card, name }) => gettext("%(card)s from %(name)s", { card: nameOf(card), name }));
  return tops.join(pgettext("in a list", ", ")) || pgettext("a pile", "empty");
}

/** @param {PlacedCard} card */
export function cardInWords({ face, up }) {
  if (face) return nameOf(face);
  return up ? pgettext("a card is turning face up", "turning") : pgettext("a card", "face down");
}
