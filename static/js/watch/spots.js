/** Where a small table's cards lie, in card widths, so that the stylesheet can give it any size. */

/** @import { Card, ServerBoard } from "../game/types.js" */
import { RANKS } from "../game/cards.js";
import { COLUMNS, FOUNDATIONS, STOCK, WASTE } from "../game/piles.js";

const DOWN_STEP = 0.13;
const UP_STEP = 0.42;
const FIRST_FOUNDATION = 3;

/**
 * @typedef {object} Spot
 * @property {string} key The same for as long as it is the same card.
 * @property {Card | null} face
 * @property {string} pile
 * @property {number} across In columns from the left.
 * @property {number} [inFan] Its place among the waste's cards that show.
 * @property {{depth: number, span: number}} [inColumn] How far it lies below its column's first
 *   card, and how far the last does.
 */

/**
 * The cards that show, each after those that it covers.
 * @param {ServerBoard} board
 * @param {number} draw
 * @param {boolean} isShared Whether the foundations are elsewhere.
 * @returns {Spot[]}
 */
export function spotsOf({ stock, waste, foundations, tableau }, draw, isShared) {
  const fan = waste.slice(-draw).map((face, inFan) => ({ ...faceUp(face, WASTE, 1), inFan }));
  const home = FOUNDATIONS.flatMap((suit, index) =>
    // The card below the top stays, so that it shows while the next is on its way.
    [...RANKS.slice(0, isShared ? 0 : foundations[suit])]
      .slice(-2)
      .map((rank) => faceUp(rank + suit, suit, FIRST_FOUNDATION + index)),
  );
  return [
    ...(stock ? [{ key: STOCK, face: null, pile: STOCK, across: 0 }] : []),
    ...fan,
    ...home,
    ...tableau.flatMap(columnSpots),
  ];
}

/** @param {Card} face @param {string} pile @param {number} across */
const faceUp = (face, pile, across) => ({ key: face, face, pile, across });

/** @param {ServerBoard["tableau"][number]} column @param {number} across @returns {Spot[]} */
function columnSpots({ down, up }, across) {
  const pile = COLUMNS[across];
  /** @param {number} row */
  const depthOf = (row) => Math.min(row, down) * DOWN_STEP + Math.max(0, row - down) * UP_STEP;
  const span = depthOf(down + up.length - 1);
  return [...Array(down).fill(null), ...up].map((face, row) => ({
    key: face ?? `${pile}.${row}`,
    face,
    pile,
    across,
    inColumn: { depth: depthOf(row), span },
  }));
}
