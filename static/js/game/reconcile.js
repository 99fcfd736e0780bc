/** Checks the page's position against the server's board, and rebuilds it if they differ. */

/** @import { Card, Game } from "./types.js" */
/** @import { Pile } from "./piles.js" */
import { RANKS } from "./cards.js";
import { COLUMNS, FOUNDATIONS, PILES, STOCK, WASTE } from "./piles.js";
import { Position, rulesOf } from "./position.js";

/**
 * If the position matches the server's board, records in it the faces that the board shows.
 * @param {Position} position
 * @param {Game} game
 * @returns {boolean} Whether it matches.
 */
export function confirmPosition(position, game) {
  const shown = facesOf(game);
  const { piles, faces, down } = position;
  const agrees =
    position.recycles === game.recycles &&
    COLUMNS.every((pile, index) => down[pile] === game.board.tableau[index].down) &&
    PILES.every(
      (pile) =>
        piles[pile].length === shown[pile].length &&
        shown[pile].every((face, index) => !face || (faces[piles[pile][index]] ?? face) === face),
    );
  if (agrees) recordFaces(position, shown);
  return agrees;
}

/**
 * Builds a position from the server's board. Cards keep their ids, so they animate into place.
 * @param {Pick<Game, "board" | "rules" | "recycles">} game
 * @param {Position} [before]
 */
export function rebuild(game, before) {
  const shown = facesOf(game);
  const free = new Set(Array(52).keys());
  /** @type {Record<Pile, number[]>} */
  const piles = Object.fromEntries(PILES.map((pile) => [pile, []]));

  /** @type {((pile: Pile, index: number, face: Card | null) => number | undefined)[]} */
  const idSources = [
    (_pile, _index, face) => (face ? before?.faces.indexOf(face) : undefined),
    (pile, index) => before?.piles[pile][index],
    () => free.values().next().value,
  ];
  for (const idFor of idSources) {
    for (const pile of PILES) {
      shown[pile].forEach((face, index) => {
        const id = index in piles[pile] ? undefined : idFor(pile, index, face);
        if (id !== undefined && free.delete(id)) piles[pile][index] = id;
      });
    }
  }

  const down = Object.fromEntries(COLUMNS.map((pile, i) => [pile, game.board.tableau[i].down]));
  const position = new Position(rulesOf(game), unknown(52), piles, down, game.recycles);
  recordFaces(position, shown);
  return position;
}

/** @param {Position} position @param {Record<Pile, (Card | null)[]>} shown */
function recordFaces({ piles, faces }, shown) {
  for (const pile of PILES) {
    piles[pile].forEach((id, index) => {
      faces[id] ??= shown[pile][index];
    });
  }
}

/**
 * @param {Pick<Game, "board" | "rules"> & Partial<Game>} game
 * @returns {Record<Pile, (Card | null)[]>}
 */
function facesOf(game) {
  const { stock, waste, waste_size, foundations, tableau } = game.board;
  // At a shared table the board only counts the cards home. They need not be a suit's lowest.
  const isCounted = rulesOf(game).shared && game.status !== "won";
  return Object.fromEntries([
    [STOCK, unknown(stock)],
    [WASTE, [...unknown(waste_size - waste.length), ...waste]],
    ...FOUNDATIONS.map((suit) => [
      suit,
      [...RANKS.slice(0, foundations[suit])].map((rank) => (isCounted ? null : rank + suit)),
    ]),
    ...COLUMNS.map((pile, i) => [pile, [...unknown(tableau[i].down), ...tableau[i].up]]),
  ]);
}

/** @param {number} count @returns {(Card | null)[]} */
const unknown = (count) => Array(count).fill(null);
