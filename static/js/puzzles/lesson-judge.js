/** Judges the moves in a lesson's exercise, and knows one that goes on to its goal. */

/** @import { Line } from "../exercise/line.js" */
/** @import { OpenBoard } from "../exercise/setup.js" */
/** @import { Card, Rules } from "../game/types.js" */
import { moveTo, parseMove } from "../game/position.js";
import { findTurn } from "./search.js";

/**
 * @typedef {object} Exercise As in games/puzzles/rules/lessons/lesson.py, and translated.
 * @property {OpenBoard} board
 * @property {Rules} rules
 * @property {"turn" | "play"} aim
 * @property {string[]} solution
 * @property {number} card_moves
 * @property {boolean} is_guided
 * @property {"marked" | "plain" | "hidden"} stock_row
 * @property {string} goal Only for the aim "play".
 * @property {string} task
 * @property {Card[]} named By the task or the goal.
 * @property {string} praise
 * @property {Record<string, string>} traps Why a first move fails.
 */

/** @param {Exercise} exercise @param {Line} line @returns {"met" | "on_course" | "wrong"} */
export function judge(exercise, line) {
  if (exercise.aim === "turn" && line.hasTurned) return "met";
  if (!wayOn(exercise, line)) return "wrong";
  return line.cardMoves === exercise.card_moves ? "met" : "on_course";
}

/** The next card move towards the goal, which may need draws first. @param {Exercise} exercise @param {Line} line */
export const nextCardMove = (exercise, line) => wayOn(exercise, line)?.find(isCardMove);

/** Moves that go on to the goal, or null if none can. @param {Exercise} exercise @param {Line} line */
function wayOn({ aim, solution, card_moves }, line) {
  if (aim === "turn") return findTurn(line.settled, card_moves - line.cardMoves).moves;
  const left = solution.filter(isCardMove);
  for (const move of line.moves.filter(isCardMove)) {
    const index = left.findIndex((each) => kindOf(each) === kindOf(move));
    if (index < 0) return null;
    left.splice(index, 1);
  }
  // A card's place may since have moved to another column.
  return left.map((move) => {
    const { card } = parseMove(move);
    const open = line.position.targets(card).map((pile) => moveTo(card, pile));
    return open.find((each) => kindOf(each) === kindOf(move)) ?? move;
  });
}

/** @param {string} move */
const isCardMove = (move) => move.includes(">");

/** The card, and whether it goes home. @param {string} move */
const kindOf = (move) => move.replace(/\d$/, "");
