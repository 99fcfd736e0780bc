/** Auto-complete, as in games/engine/finish.py. */

/** @import { Position } from "../game/position.js" */
import { rankOf } from "../game/cards.js";
import { boardOf } from "./board.js";

/** Whether sending cards home, and drawing when none can go, empties the board.
 * @param {Position} position */
export function canFinish(position) {
  const { tableau, stock, waste, foundations } = boardOf(position);
  if (tableau.some(({ down }) => down > 0)) return false;
  const piles = [...tableau.map(({ up }) => up), waste];
  /** @param {string} [card] */
  const goesHome = (card) => card && foundations[card[1]] === rankOf(card) - 1;
  let { recyclesLeft } = position;
  let isFruitlessPass = false;

  while ([stock, ...piles].some((pile) => pile.length > 0)) {
    const card = piles.find((pile) => goesHome(pile.at(-1)))?.pop();
    if (card) {
      foundations[card[1]] += 1;
      isFruitlessPass = false;
    } else if (stock.length > 0) {
      waste.push(...stock.splice(0, position.rules.draw));
    } else if (waste.length > 0 && recyclesLeft > 0 && !isFruitlessPass) {
      stock.push(...waste.splice(0));
      recyclesLeft -= 1;
      isFruitlessPass = true;
    } else {
      return false;
    }
  }
  return true;
}
