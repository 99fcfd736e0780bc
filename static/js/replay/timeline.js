/** A replay as the list of positions that it passes through, the deal first. */

/** @import { Replay } from "../game/types.js" */
/** @import { Position } from "../game/position.js" */
import { allHome, dealt } from "../game/deal.js";
import { WASTE } from "../game/piles.js";

const LINE_STEP_MS = 750;

/**
 * @typedef {object} ReplayFrame
 * @property {Position} position
 * @property {string} move
 * @property {number} ms
 * @property {number | null} score
 * @property {number} moves How many so far, counted as the table and the result count them.
 */

/** @param {Replay} replay @returns {ReplayFrame[]} */
export function framesOf({ deck, seen, rules, moves, start_score }) {
  const position = dealt(deck?.split(" ") ?? seen ?? [], rules);
  return extended([{ position, move: "", ms: 0, score: start_score, moves: 0 }], moves);
}

/**
 * A game as far as `seq`, and from there the solver's line.
 * @param {ReplayFrame[]} frames @param {number} seq @param {string[]} line
 */
export function withLine(frames, seq, line) {
  const { ms } = frames[seq];
  const moves = line.map((move, i) => ({ move, ms: ms + (i + 1) * LINE_STEP_MS, score: null }));
  return extended(frames.slice(0, seq + 1), moves);
}

/**
 * The cards that have been in the waste by that step, in a draw that was undone too.
 * @param {ReplayFrame[]} frames @param {number} step
 */
export function drawnBy(frames, step) {
  const draws = frames.slice(0, step + 1).filter(({ move }) => move === "D");
  return new Set(
    draws.flatMap(({ position: { piles, faces, rules } }) =>
      piles[WASTE].slice(-rules.draw).map((id) => faces[id]),
    ),
  );
}

/** @param {ReplayFrame[]} frames @param {Pick<ReplayFrame, "move" | "ms" | "score">[]} entries */
function extended(frames, entries) {
  let { position, moves } = frames[frames.length - 1];
  const more = entries.map(({ move, ms, score }) => {
    moves += movesIn(move, position);
    position = move === "A" ? allHome(position) : (position.after(move) ?? position);
    return { position, move, ms, score, moves };
  });
  return [...frames, ...more];
}

/**
 * Finishing counts one for each card that it sends home. Resigning and running out of time count none.
 * @param {string} move @param {Position} before
 */
function movesIn(move, before) {
  if (move === "A") return 52 - before.home;
  return move === "R" || move === "X" ? 0 : 1;
}
