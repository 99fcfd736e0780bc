import assert from "node:assert/strict";
import { test } from "node:test";
import { safeCards } from "../../static/js/game/safe-cards.js";
import { arranged } from "./positions.js";

test("a card is safe once both cards that could lie on it are home", () => {
  const columns = { 1: "5H", 2: "2D", 3: "KS" };
  assert.deepEqual(safeCards(arranged({ ...columns, H: 4, D: 1, C: 4, S: 3 })), ["2D"]);
  assert.deepEqual(safeCards(arranged({ ...columns, H: 4, D: 0, C: 4, S: 4 })), ["5H"]);
});

test("a waste card is safe only in draw 1", () => {
  assert.deepEqual(safeCards(arranged({ waste: "AC" })), ["AC"]);
  assert.deepEqual(safeCards(arranged({ waste: "AC" }, { draw: 3 })), []);
});
