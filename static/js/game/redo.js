/**
 * The moves that have been undone, and can be played again. The server knows nothing of this: a
 * redo is an ordinary move.
 */

/** @import { Position } from "./position.js" */
/** @import { Game } from "./types.js" */
import { load, save } from "../lib/storage.js";
import { PILES, STOCK } from "./piles.js";
import { moveTo } from "./position.js";

const KEY = "klondike.undone";
const MOST_UNDONE = 1000;

/**
 * The undone moves, the latest last, once one more move has been played.
 * @param {string[]} undone @param {string} move @param {Position} from @param {Position} to
 * @returns {string[]}
 */
export function undoneAfter(undone, move, from, to) {
  if (move !== "U") return move === undone.at(-1) ? undone.slice(0, -1) : [];
  const again = moveBetween(to, from);
  return again ? [...undone, again].slice(-MOST_UNDONE) : [];
}

/**
 * Worked out from the piles' sizes, since the move may have been made before the page loaded.
 * @param {Position} from @param {Position} to
 */
function moveBetween(from, to) {
  /** @param {string} pile */
  const growth = (pile) => to.piles[pile].length - from.piles[pile].length;
  if (growth(STOCK) !== 0) return "D";
  const source = PILES.find((pile) => growth(pile) < 0);
  const target = PILES.find((pile) => growth(pile) > 0);
  const card = source && from.cardsIn(source).at(growth(source))?.face;
  return card && target ? moveTo(card, target) : null;
}

/** Keeps one game's undone moves across a reload. @param {Game} game @param {string[]} undone */
export function saveUndone({ id, seq }, undone) {
  save(KEY, { id, seq, undone }, "sessionStorage");
}

/** @param {Game} game @returns {string[]} */
export function loadUndone(game) {
  const { id, seq, undone } = load(KEY, "sessionStorage");
  return id === game.id && seq === game.seq ? undone : [];
}
