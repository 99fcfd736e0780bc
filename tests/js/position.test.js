import assert from "node:assert/strict";
import { test } from "node:test";
import { moveTo, parseMove } from "../../static/js/game/position.js";
import { arranged, facesIn, play } from "./positions.js";

test("a card's targets are its foundation, then the columns to its right, wrapping round", () => {
  const position = arranged({ 1: "8S", 2: "8D", 3: "7H", 5: "8C", H: 6 });
  assert.deepEqual(position.targets("7H"), ["H", "5", "1"]);
});

test("a run moves whole, never goes home, and turns the card under it", () => {
  const position = arranged({ 1: "2C KD | 7H 6S", 2: "8S", H: 6 });
  assert.deepEqual(position.targets("7H"), ["2"]);
  const after = position.after("7H>2");
  assert.deepEqual(facesIn(after, "1"), [null, "KD"]);
  assert.deepEqual(facesIn(after, "2"), ["8S", "7H", "6S"]);
});

test("only a King goes to an empty column", () => {
  const position = arranged({ 1: "2C | KS", 2: "QS" });
  assert.deepEqual(position.targets("KS"), ["3", "4", "5", "6", "7"]);
  assert.deepEqual(position.targets("QS"), []);
});

test("a card that is face down, covered in the waste or in the stock cannot be picked up", () => {
  const position = arranged({ 1: "AC | 5S", waste: "AD 9S", stock: "AH" });
  for (const card of ["AC", "AD", "AH"]) assert.equal(position.find(card), null);
  assert.deepEqual(position.find("9S"), { pile: "waste", index: 1 });
});

test("a card comes back from a foundation, except in Vegas", () => {
  assert.deepEqual(arranged({ 1: "3S", H: 2 }).targets("2H"), ["1"]);
  assert.deepEqual(arranged({ 1: "3S", H: 2 }, { scoring: "vegas" }).targets("2H"), []);
});

test("the stock is drawn in threes and recycled in order, up to the limit", () => {
  const start = arranged({ stock: "4C 3C 2C AC" }, { draw: 3, max_recycles: 1 });
  assert.deepEqual(facesIn(play(start, "D"), "waste"), ["AC", "2C", "3C"]);
  const recycled = play(start, "D", "D", "D");
  assert.deepEqual([recycled.piles, recycled.recyclesLeft], [start.piles, 0]);
  assert.equal(play(recycled, "D", "D", "D"), null);
  assert.equal(arranged({}).canDraw, false);
});

test("an undo gives the earlier position, if the page saw one", () => {
  const start = arranged({ 1: "AH" });
  assert.equal(play(start, "AH>F").home, 1);
  assert.equal(play(start, "AH>F", "U"), start);
  assert.equal(start.home, 0);
  assert.equal(start.after("U"), null);
});

test("a move's notation is written and read back", () => {
  assert.deepEqual([moveTo("7H", "H"), moveTo("7H", "3")], ["7H>F", "7H>3"]);
  assert.deepEqual(parseMove("7H>F"), { card: "7H", target: "H" });
  assert.deepEqual(parseMove("7H>3"), { card: "7H", target: "3" });
});
