import assert from "node:assert/strict";
import { test } from "node:test";
import { undoneAfter } from "../../static/js/game/redo.js";
import { arranged } from "./positions.js";

const START = arranged({ 1: "KS | 7H 6S", 2: "8C", 3: "AD", 4: "2H", C: 1, waste: "5D" });

function undoneBy(...moves) {
  let [position, undone] = [START, []];
  for (const move of moves) {
    const next = position.after(move);
    undone = undoneAfter(undone, move, position, next);
    position = next;
  }
  return undone;
}

test("every kind of move can be redone, in the order that it was made", () => {
  const moves = ["7H>2", "AD>F", "AC>4", "D", "D", "5D>2"];
  assert.deepEqual(undoneBy(...moves, ..."UUUUUU"), moves.toReversed());
});

test("the same move again keeps the rest, and another clears them", () => {
  assert.deepEqual(undoneBy("7H>2", "AD>F", "U", "U", "7H>2"), ["AD>F"]);
  assert.deepEqual(undoneBy("7H>2", "AD>F", "U", "U", "AD>F"), []);
});
