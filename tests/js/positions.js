/** Positions for the tests, and what a server would say of them. */

import { readFileSync } from "node:fs";
import { RANKS, SUITS } from "../../static/js/game/cards.js";
import { COLUMNS, FOUNDATIONS, PILES } from "../../static/js/game/piles.js";
import { Position } from "../../static/js/game/position.js";

export const RULES = { draw: 1, scoring: "standard", max_recycles: null };

/** A step is [move, score], with null for a move that the referee refused. */
export const GAMES = readFileSync(new URL("../data/games.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

/**
 * A position from its piles, as in {1: "KS | 7H", waste: "AC"}. The last card is on top, those
 * before a bar are face down, and a number gives the height of a foundation.
 */
export function arranged(contents, rules = {}) {
  const faces = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
  const piles = {};
  const down = {};
  for (const pile of PILES) {
    const words = FOUNDATIONS.includes(pile)
      ? [...RANKS.slice(0, contents[pile] ?? 0)].map((rank) => rank + pile)
      : (contents[pile]?.split(" ") ?? []);
    piles[pile] = words.filter((word) => word !== "|").map((card) => faces.indexOf(card));
    if (COLUMNS.includes(pile)) down[pile] = Math.max(0, words.indexOf("|"));
  }
  return new Position({ ...RULES, ...rules }, faces, piles, down, 0);
}

export const play = (position, ...moves) => moves.reduce((now, move) => now.after(move), position);

/** A pile's cards, with null for each that is face down or not yet known. */
export const facesIn = (position, pile) => position.cardsIn(pile).map((card) => card.face);

/** The game as the server would send it. */
export function served(position) {
  const { piles, down, rules, recycles } = position;
  const board = {
    stock: piles.stock.length,
    waste_size: piles.waste.length,
    waste: facesIn(position, "waste").slice(-3),
    foundations: Object.fromEntries(FOUNDATIONS.map((suit) => [suit, piles[suit].length])),
    tableau: COLUMNS.map((pile) => ({
      down: down[pile] ?? 0,
      up: facesIn(position, pile).filter(Boolean),
    })),
  };
  return { rules, recycles, board };
}
