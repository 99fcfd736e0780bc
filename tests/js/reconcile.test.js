import assert from "node:assert/strict";
import { test } from "node:test";
import { confirmPosition, rebuild } from "../../static/js/game/reconcile.js";
import { arranged, facesIn, play, served } from "./positions.js";

const truth = arranged({ 1: "2C | 7H", 2: "8S", 3: "8C", stock: "9D 5D", S: 2 });

test("the page learns a turned card from the server's board", () => {
  const predicted = rebuild(served(truth)).after("7H>2");
  assert.deepEqual(facesIn(predicted, "1"), [null]);
  assert.ok(confirmPosition(predicted, served(truth.after("7H>2"))));
  assert.deepEqual(facesIn(predicted, "1"), ["2C"]);
});

test("a board that differs is not confirmed, and teaches nothing", () => {
  const predicted = rebuild(served(truth)).after("7H>2");
  assert.equal(confirmPosition(predicted, served(truth.after("7H>3"))), false);
  assert.deepEqual(facesIn(predicted, "1"), [null]);
});

test("the same piles differ if a face or the count of recycles does", () => {
  assert.equal(confirmPosition(arranged({ 1: "7H" }), served(arranged({ 1: "7D" }))), false);
  assert.equal(confirmPosition(rebuild(served(truth)), served(play(truth, "D", "D", "D"))), false);
});

test("a rebuilt position is the server's, and its cards keep their ids", () => {
  const before = rebuild(served(truth));
  const game = served(play(truth, "7H>3", "D"));
  const after = rebuild(game, before);
  assert.deepEqual(served(after), game);
  assert.equal(after.faces.indexOf("7H"), before.faces.indexOf("7H"));
  assert.equal(after.piles[1][0], before.piles[1][0]);
  const ids = Object.values(after.piles).flat();
  assert.equal(new Set(ids).size, ids.length);
});
