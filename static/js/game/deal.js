/** The first and last positions of a game whose cards are known. */

/** @import { Card, Rules } from "./types.js" */
import { RANKS } from "./cards.js";
import { COLUMNS, FOUNDATIONS, PILES, STOCK } from "./piles.js";
import { Position } from "./position.js";

/** @param {(Card | null)[]} faces In dealing order. @param {Rules} rules */
export function dealt(faces, rules) {
  const piles = emptyPiles();
  const ids = [...faces.keys()];
  for (const row of COLUMNS.keys()) {
    for (const column of COLUMNS.slice(row)) piles[column].push(...ids.splice(0, 1));
  }
  piles[STOCK] = ids.reverse();
  const down = Object.fromEntries(COLUMNS.map((column, index) => [column, index]));
  return new Position(rules, faces, piles, down, 0);
}

/** @param {Position} position */
export function allHome({ rules, faces, recycles }) {
  const piles = emptyPiles();
  for (const suit of FOUNDATIONS)
    piles[suit] = [...RANKS].map((rank) => faces.indexOf(rank + suit));
  const down = Object.fromEntries(COLUMNS.map((column) => [column, 0]));
  return new Position(rules, faces, piles, down, recycles);
}

/** @returns {Record<string, number[]>} */
const emptyPiles = () => Object.fromEntries(PILES.map((pile) => [pile, []]));
