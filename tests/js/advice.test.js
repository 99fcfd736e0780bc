import assert from "node:assert/strict";
import { test } from "node:test";
import { stepAt, stepsOf } from "../../static/js/game/advice.js";
import { arranged, play } from "./positions.js";

const start = arranged({ 1: "9C", 2: "AC | 7C", 3: "6S", waste: "JS 8D", stock: "5H" });
const seen = { waste: ["JS", "8D"], stock: ["5H"] };
const plan = ["D", "D", "D", "D", "8D>1", "7C>1"];

test("the steps count the draws down to the first card move, and leave out the recycle", () => {
  const steps = stepsOf({ plan, seen }, start);
  assert.deepEqual(
    steps.map(({ move, draws, seen: { waste } }) => [move, draws, waste.join(" ")]),
    [
      ["D", 3, "JS 8D"],
      ["D", 2, "JS 8D 5H"],
      ["D", 2, ""],
      ["D", 1, "JS"],
      ["8D>1", 0, "JS 8D"],
    ],
  );
});

test("a step is found after draws and their undos, and after no other move", () => {
  const steps = stepsOf({ plan, seen }, start);
  assert.equal(stepAt(steps, play(start, "D", "D", "D", "D")), steps[4]);
  assert.equal(stepAt(steps, play(start, "D", "D", "U")), steps[1]);
  assert.equal(stepAt(steps, play(start, "D", "5H>3")), undefined);
  assert.equal(stepAt(steps, play(start, "D", "D", "D", "D", "D")), undefined);
});

test("an empty plan has one step, with no move", () => {
  assert.deepEqual(
    stepsOf({ plan: [], seen }, start).map(({ move }) => move),
    [null],
  );
});
