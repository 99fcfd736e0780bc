/** A replay as the list of positions that it passes through, the deal first. */

/** @import { Replay } from "../game/types.js" */
/** @import { Position } from "../game/position.js" */
import { allHome, dealt } from "../game/deal.js";

const LINE_STEP_MS = 750;

/** @typedef {{position: Position, move: string, ms: number, score: number | null}} ReplayFrame */

/** @param {Replay} replay @returns {ReplayFrame[]} */
export function framesOf({ deck, seen, rules, moves, start_score }) {
  const position = dealt(deck?.split(" ") ?? seen ?? [], rules);
  return extended([{ position, move: "", ms: 0, score: start_score }], moves);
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

/** @param {ReplayFrame[]} frames @param {Omit<ReplayFrame, "position">[]} moves */
function extended(frames, moves) {
  let { position } = frames[frames.length - 1];
  const more = moves.map(({ move, ms, score }) => {
    position = move === "A" ? allHome(position) : (position.after(move) ?? position);
    return { position, move, ms, score };
  });
  return [...frames, ...more];
}
