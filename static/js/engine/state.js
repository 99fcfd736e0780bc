/**
 * A game whose deck is known: its position, score and undos, as in games/engine/state.py.
 *
 * This folder mirrors games/engine/, and only the offline table loads it. A change to the rules
 * goes in both: tests/js/ plays the reference games in each, and compares them move by move.
 */

/** @import { Position } from "../game/position.js" */
/** @import { Card, Game, Rules } from "../game/types.js" */
import { allHome, dealt } from "../game/deal.js";
import { WASTE_SHOWN } from "../game/piles.js";
import { boardOf } from "./board.js";
import { canFinish } from "./finish.js";
import { finishPoints, pointsUnder, recyclePoints, stepPoints } from "./points.js";
import { isStuck } from "./stuck.js";

/**
 * @typedef {{position: Position, score: number, isPeek: boolean, earlier: Undo | null}} Undo
 *
 * @typedef {object} State
 * @property {Position} position
 * @property {Set<Card>} seen
 * @property {Game["status"]} status
 * @property {number} score
 * @property {number} seq
 * @property {number} moves
 * @property {number} peeks
 * @property {Undo | null} undo
 */

/** @param {Card[]} deck @param {Rules} rules @returns {State} */
export function start(deck, rules) {
  const position = dealt(deck, rules);
  const [seen, score] = [new Set(faceUpIn(position)), pointsUnder(rules).start];
  return { position, seen, status: "playing", score, seq: 0, moves: 0, peeks: 0, undo: null };
}

/** @param {State} state @param {string} move @returns {State | null} Null if the rules refuse it. */
export function play(state, move) {
  const changes = state.status === "playing" && changesBy(state, move);
  return changes ? { ...state, seq: state.seq + 1, moves: state.moves + 1, ...changes } : null;
}

/** The fields of the server's `Game` that follow from the log. @param {State} state */
export function viewOf({ position, seen, status, score, seq, moves, peeks, undo }) {
  const { stock, waste, foundations, tableau } = boardOf(position);
  const isOpen = status === "playing";
  /** @type {Game["next_undo"]} */
  const next_undo = isOpen && undo ? (undo.isPeek ? "peek" : "free") : null;
  return {
    status,
    rules: position.rules,
    seq,
    score,
    moves,
    peeks,
    recycles: position.recycles,
    can_finish: isOpen && canFinish(position),
    stuck: isOpen && isStuck(position, seen),
    next_undo,
    next_recycle: recyclePoints(position),
    board: {
      stock: stock.length,
      waste_size: waste.length,
      waste: waste.slice(-WASTE_SHOWN),
      foundations,
      tableau,
    },
  };
}

/** @param {State} state @param {string} move @returns {Partial<State> | null} */
function changesBy(state, move) {
  const { position, score, moves, peeks, undo } = state;
  if (move === "R") return { status: "lost", moves };
  if (move === "U") {
    if (!undo) return null;
    const before = { position: undo.position, score: undo.score, undo: undo.earlier };
    return { ...before, peeks: peeks + Number(undo.isPeek) };
  }
  if (move !== "A") return step(state, move);
  if (!canFinish(position)) return null;
  return {
    position: allHome(position),
    status: "won",
    score: score + finishPoints(position),
    moves: moves + 52 - position.home,
  };
}

/** A draw or a card move. @param {State} state @param {string} move @returns {Partial<State> | null} */
function step({ position, seen, score, undo }, move) {
  const after = position.after(move);
  if (!after) return null;
  const shown = faceUpIn(after).filter((card) => !seen.has(card));
  return {
    position: after,
    seen: shown.length > 0 ? new Set([...seen, ...shown]) : seen,
    status: after.home === 52 ? "won" : "playing",
    score: score + stepPoints(position, move, after),
    undo: { position, score, isPeek: shown.length > 0, earlier: undo },
  };
}

/** @param {Position} position */
function faceUpIn(position) {
  const { waste, tableau } = boardOf(position);
  return [...waste, ...tableau.flatMap(({ up }) => up)];
}
