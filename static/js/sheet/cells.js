/** Where the piles lie in a grid, and how a card is written there. */

/** @import { Pile } from "../game/piles.js" */
/** @import { Card } from "../game/types.js" */
import { COLUMNS, FOUNDATIONS, STOCK, WASTE } from "../game/piles.js";
import { pgettext } from "../lib/i18n.js";

export const LONGEST_COLUMN = 19;
const FIRST_ROW = 5;
/** @type {Record<Pile, string>} */
const TOP_ROW = { [STOCK]: "A2", [WASTE]: "B2", C: "D2", D: "E2", H: "F2", S: "G2" };
const TOP_HEADINGS = [
  // Translators: An office word that heads the stock.
  pgettext("spreadsheet disguise", "Backlog"),
  // Translators: An office word that heads the waste, as in "open items".
  pgettext("spreadsheet disguise", "Open"),
  // Translators: Heads the cards under the top of the waste.
  pgettext("spreadsheet disguise", "Next"),
  // Translators: Heads a foundation. The suit is a letter: C, D, H or S.
  ...FOUNDATIONS.map((suit) => pgettext("spreadsheet disguise", "Paid %(suit)s", { suit })),
];

/** Each is an address and its text. */
export const HEADINGS = [..."ABCDEFG"].flatMap((letter, column) => {
  // Translators: An office word that heads a column, as in "business unit".
  const unit = pgettext("spreadsheet disguise", "Unit %(number)s", { number: column + 1 });
  return [
    [letter + 1, TOP_HEADINGS[column]],
    [letter + (FIRST_ROW - 1), unit],
  ];
});

/** @param {Pile} pile @param {number} index */
export const addressIn = (pile, index) =>
  TOP_ROW[pile] ?? "ABCDEFG"[COLUMNS.indexOf(pile)] + (FIRST_ROW + Math.max(index, 0));

/** @param {Card | null | undefined} face None for a face-down card. */
export function codeOf(face) {
  // Translators: "Not available", in the cell of a face-down card.
  return face?.replace("T", "10") ?? pgettext("spreadsheet disguise", "n/a");
}
