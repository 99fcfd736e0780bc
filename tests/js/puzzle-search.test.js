import assert from "node:assert/strict";
import { test } from "node:test";
import { Line } from "../../static/js/exercise/line.js";
import { faultOf } from "../../static/js/puzzles/judge.js";
import { findTurn, findWin } from "../../static/js/puzzles/search.js";
import { arranged } from "./positions.js";

const lineOf = (position, ...moves) =>
  moves.reduce((line, move) => line.after(move), new Line(position, true));

// 7H is second in the stock, and comes up only once AS, above it, has gone.
const SHIFT = { stock: "AS 7H 2D", 1: "KS | 6C", 2: "8C", 3: "AD", 4: "QD | 5C" };

test("the search finds the fewest card moves, with their draws", () => {
  const position = arranged(SHIFT, { draw: 3 });
  assert.deepEqual(findTurn(position, 5).moves, ["D", "AS>F", "7H>2", "6C>2"]);
  assert.deepEqual(findTurn(position, 2), { moves: null, isHopeless: true });
});

test("it recycles and takes a card back only where the rules allow", () => {
  const behind = { waste: "7H 2D", 1: "KS | 6C", 2: "8C" };
  assert.deepEqual(findTurn(arranged(behind), 2).moves, ["D", "D", "7H>2", "6C>2"]);
  assert.ok(findTurn(arranged(behind, { max_recycles: 0 }), 8).isHopeless);
  const home = { H: 7, 1: "KS | 6C", 2: "8C" };
  assert.deepEqual(findTurn(arranged(home), 2).moves, ["7H>2", "6C>2"]);
  assert.ok(findTurn(arranged(home, { scoring: "vegas" }), 8).isHopeless);
});

test("a wrong move is told with what is true of it", () => {
  const position = arranged(SHIFT, { draw: 3 });
  const fault = (...moves) => faultOf({ card_moves: 3 }, lineOf(position, ...moves));
  assert.equal(fault("AS>F", "7H>2"), null);
  assert.match(fault("AD>F"), /takes 4 moves, not 3/);
  assert.match(fault("AS>F", "7H>2", "AD>F"), /the last move/);
  const blocked = arranged({ waste: "7H", 1: "KS | 6C", 2: "8C", H: 6 }, { scoring: "vegas" });
  assert.match(faultOf({ card_moves: 2 }, lineOf(blocked, "7H>F")), /in 1 more move\./);
});

// The last pass, in which 7H lies on 4H.
const ENDING = {
  ...{ C: 7, D: 7, H: 3, S: 7, waste: "4H 7H", stock: "6H 5H" },
  ...{ 1: "KS QH JC TH 9C 8H", 2: "KH QS JD TC 9D 8S", 3: "KD QC JH TS 9H 8C" },
  4: "KC QD JS TD 9S 8D",
};

test("an ending's line stops as soon as auto-complete can win", () => {
  const { moves } = findWin(arranged(ENDING, { max_recycles: 0 }));
  assert.match(moves.join(" "), /^7H>[23] A$/);
});

test("a run moves aside for a card that must go home", () => {
  const position = arranged({ S: 7, 1: "8S 7H", 2: "8C", waste: "9S" }, { scoring: "vegas" });
  assert.deepEqual(findWin(position).moves, ["7H>2", "8S>F", "9S>F"]);
});

test("an ending is lost by the move that leaves a card no place", () => {
  const position = arranged(ENDING, { max_recycles: 0, scoring: "vegas" });
  const fault = (...moves) => faultOf({ card_moves: null }, lineOf(position, ...moves));
  assert.equal(fault("8S>F"), null);
  assert.match(fault("8S>F", "8C>F"), /cannot be won/);
});
