/** The coach's advice as steps, so that a hint can follow the draws to its card without asking again. */

/** @import { Position } from "./position.js" */
/** @import { Card } from "./types.js" */
import { PILES, STOCK, WASTE } from "./piles.js";

/**
 * @typedef {{waste: (Card | null)[], stock: (Card | null)[]}} Seen
 *
 * @typedef {object} Advice
 * @property {number} seq
 * @property {string | null} move
 * @property {string[]} plan
 * @property {string} reason
 * @property {Card[]} cards
 * @property {Seen} seen
 *
 * @typedef {object} Step
 * @property {Position} position
 * @property {string | null} move The one to make there.
 * @property {string | undefined} goal The plan's first card move.
 * @property {number} draws How many are left before the goal, not counting a recycle.
 * @property {Seen} seen
 */

/**
 * A step for each of the plan's opening draws, and one for the card move that they lead to.
 * @param {Advice} advice @param {Position} start
 * @returns {Step[]}
 */
export function stepsOf({ plan, seen }, start) {
  const goal = plan.find((move) => move !== "D");
  const moves = goal ? plan.slice(0, plan.indexOf(goal) + 1) : plan;
  const positions = [start];
  for (const move of moves.slice(0, -1)) positions.push(positions.at(-1)?.after(move) ?? start);
  const cards = [...seen.waste, ...seen.stock]; // draws and recycles keep this order
  const isDraw = positions.map(({ piles }, i) => moves[i] === "D" && piles[STOCK].length > 0);
  return positions.map((position, index) => {
    const drawn = position.piles[WASTE].length;
    return {
      position,
      move: moves[index] ?? null,
      goal,
      draws: isDraw.slice(index).filter(Boolean).length,
      seen: { waste: cards.slice(0, drawn), stock: cards.slice(drawn) },
    };
  });
}

/** @param {Step[]} steps @param {Position} now */
export function stepAt(steps, now) {
  return steps.find(
    ({ position }) =>
      position.recycles === now.recycles &&
      PILES.every((pile) => String(position.piles[pile]) === String(now.piles[pile])),
  );
}
