/**
 * For test_puzzle_search.py. It reads puzzles with their solutions, and for each prints the page's
 * verdict on every card move that can be made on the way, the line that its search finds, and whether
 * the solution's card moves meet the goal.
 */

import { readFileSync } from "node:fs";
import { Line } from "../../static/js/exercise/line.js";
import { positionOf } from "../../static/js/exercise/setup.js";
import { CARDS } from "../../static/js/game/cards.js";
import { COLUMNS } from "../../static/js/game/piles.js";
import { faultOf } from "../../static/js/puzzles/judge.js";
import { findSolution } from "../../static/js/puzzles/search.js";

const MOVES = CARDS.flatMap((card) => [...COLUMNS, "F"].map((to) => `${card}>${to}`));

for (const puzzle of JSON.parse(readFileSync(0))) {
  let line = new Line(positionOf(puzzle), true);
  const found = findSolution(puzzle, line.start);
  const verdicts = puzzle.card_solution.map((move) => {
    const tried = MOVES.flatMap((each) => line.after(each) ?? []);
    line = line.after(move);
    return tried.map((after) => [after.moves, faultOf(puzzle, after) === null]);
  });
  console.log(JSON.stringify({ found, verdicts, isMet: line.hasTurned || line.canFinish }));
}
