/** Reads what a player types in the formula bar. */

/** @import { Card } from "../game/types.js" */
import { FOUNDATIONS } from "../game/piles.js";

const SYMBOLS = ["♣♧", "♦♢", "♥♡", "♠♤"];

/**
 * Takes "=10h>3", "10♥ 3" and "th to f" alike; a card alone means its best place. The table's
 * other keys are passed on, except S, so that typing cannot leave the sheet by accident.
 * @param {string} text
 * @returns {{action: string} | {key: string} | {card: Card, target: string | undefined} | null}
 */
export function readFormula(text) {
  let plain = text
    .normalize("NFKC")
    .toUpperCase()
    .replace(/^\s*=|\p{Default_Ignorable_Code_Point}/gu, "")
    .trim();
  for (const [index, symbols] of SYMBOLS.entries()) {
    plain = plain.replace(new RegExp(`[${symbols}]`), FOUNDATIONS[index]);
  }
  if (/^[DUA]$/.test(plain)) return { action: plain };
  if (/^[1-7FHNPBYO]$/.test(plain)) return { key: plain.toLowerCase() };
  const match = plain
    .replace(/^10/, "T")
    .match(/^([A2-9TJQK][CDHS])\s*(?:(?:-?>|[-,→]|TO)?\s*([1-7F]))?$/);
  if (!match) return null;
  const [, card, to] = match;
  return { card, target: to === "F" ? card[1] : to };
}
