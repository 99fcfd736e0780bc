import assert from "node:assert/strict";
import { test } from "node:test";
import { Line } from "../../static/js/exercise/line.js";
import { positionOf } from "../../static/js/exercise/setup.js";
import { judge, nextCardMove } from "../../static/js/puzzles/lesson-judge.js";
import { whyRefused } from "../../static/js/puzzles/refusals.js";

/** Each column is its face-up cards, after a "#" for a face-down one. */
function position(columns, { home = {}, stock = [], waste = [], draw = 1 } = {}) {
  const tableau = Array.from({ length: 7 }, (_, index) => {
    const cards = columns[index]?.split(" ") ?? [];
    return { down: Number(cards[0] === "#"), up: cards.filter((card) => card !== "#") };
  });
  const foundations = { C: 0, D: 0, H: 0, S: 0, ...home };
  const rules = { draw, scoring: "standard", max_recycles: null };
  return positionOf({ board: { tableau, foundations, stock, waste }, rules });
}

const after = (start, ...moves) =>
  moves.reduce((line, move) => line.after(move), new Line(start, false));

test("the cards that are asked for may be played in any order, and no others", () => {
  const start = position(["QC", "JD", "TS", "9H", "AS"]);
  const exercise = { aim: "play", solution: ["JD>1", "TS>1"], card_moves: 2 };
  assert.equal(judge(exercise, after(start, "TS>2")), "on_course");
  assert.equal(judge(exercise, after(start, "TS>2", "JD>1")), "met");
  assert.equal(judge(exercise, after(start, "9H>3")), "wrong");
  assert.equal(judge(exercise, after(start, "JD>1", "AS>F")), "wrong");
});

test("the move that is shown follows a place that has moved", () => {
  const start = position(["QC", "JD", "TS", "9H"]);
  const exercise = { aim: "play", solution: ["9H>3", "JD>1", "TS>1"], card_moves: 3 };
  assert.equal(nextCardMove(exercise, after(start, "TS>2")), "9H>2");
});

test("a draw is wrong only if it loses the card that is needed", () => {
  const exercise = { aim: "turn", card_moves: 2 };
  const cards = { waste: ["TC", "5H"], stock: ["QS", "9D", "8C"] };
  const inDraw = (draw) => after(position(["6S", "# 4C"], { ...cards, draw }), "D");
  assert.equal(judge(exercise, inDraw(1)), "on_course");
  assert.equal(judge(exercise, inDraw(3)), "wrong");
});

test("a refusal gives the rule that the move breaks", () => {
  const start = position(["9D", "8H", "3C 2D", "KS", "# KH", "4H"], { home: { C: 2, H: 1 } });
  const reasons = [
    ["8H", "1", "8♥ and 9♦ are the same colour. Red and black must take turns."],
    ["3C", "1", "3♣ is not exactly one lower than 9♦."],
    ["9D", "7", "Only a King may fill an empty column."],
    ["4H", "H", "Not yet: 2♥ has to go home before 4♥."],
    ["3C", "C", "3♣ has to be uncovered first."],
    ["AH", undefined, "A♥ is already home."],
    ["KS", undefined, "K♠ already has a column of its own."],
    ["KH", undefined, "K♥ has no place yet. It needs an empty column."],
    ["9D", undefined, "9♦ has no place to move to. It needs a free 10♣ or 10♠."],
    ["9D", "1", undefined],
    ["9D", "stock", undefined],
  ];
  for (const [card, pile, reason] of reasons) assert.equal(whyRefused(start, card, pile), reason);
});
