/** What each move scores, as in games/engine/rules.py and steps.py. */

/** @import { Position } from "../game/position.js" */
/** @import { Rules } from "../game/types.js" */
import { FOUNDATIONS, STOCK, WASTE } from "../game/piles.js";
import { parseMove } from "../game/position.js";

const STANDARD = { start: 0, toFoundation: 10, wasteToTableau: 5, turnOver: 5, takeBack: -10 };
const VEGAS = { start: -52, toFoundation: 5, wasteToTableau: 0, turnOver: 0, takeBack: 0 };

/** @param {Rules} rules */
export const pointsUnder = ({ scoring }) => (scoring === "vegas" ? VEGAS : STANDARD);

/** What the next recycle scores. @param {Position} position */
export function recyclePoints({ rules, recycles }) {
  const [free, cost] = rules.draw === 1 ? [1, -100] : [3, -20];
  return rules.scoring === "vegas" || recycles < free ? 0 : cost;
}

/** @param {Position} before @param {string} move A draw or a card move. @param {Position} after */
export function stepPoints(before, move, after) {
  if (move === "D") return after.recycles > before.recycles ? recyclePoints(before) : 0;
  const points = pointsUnder(before.rules);
  const { card, target } = parseMove(move);
  const source = before.find(card)?.pile ?? "";
  const turned = after.down[source] < before.down[source] ? points.turnOver : 0;
  if (FOUNDATIONS.includes(target)) return points.toFoundation + turned;
  if (FOUNDATIONS.includes(source)) return points.takeBack;
  return source === WASTE ? points.wasteToTableau : turned;
}

/** The most that manual play could earn: each stock or waste card goes home via the tableau.
 * @param {Position} position */
export function finishPoints({ rules, piles, home }) {
  const { toFoundation, wasteToTableau } = pointsUnder(rules);
  return (52 - home) * toFoundation + (piles[STOCK].length + piles[WASTE].length) * wasteToTableau;
}
