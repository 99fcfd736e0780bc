import assert from "node:assert/strict";
import { test } from "node:test";
import { Line } from "../../static/js/exercise/line.js";
import { distinctPlaces } from "../../static/js/exercise/places.js";
import { positionOf } from "../../static/js/exercise/setup.js";
import { arranged, facesIn, RULES } from "./positions.js";

// The stock's last card is drawn first: 2S 3S 7H, 4S 5S 6S, 9D.
const STOCK = { waste: "AC", stock: "9D 6S 5S 4S 7H 3S 2S", 1: "KS | 8C", 2: "TS", 3: "AD" };
const lineOf = (rules) => new Line(arranged(STOCK, { draw: 3, ...rules }), true);
const top = (line) => facesIn(line.position, "waste").at(-1);

test("a board of the API becomes a position whose face-down cards have no faces", () => {
  const tableau = [{ down: 2, up: ["9H"] }, ...Array(6).fill({ down: 0, up: [] })];
  const foundations = { C: 2, D: 0, H: 0, S: 0 };
  const board = { stock: ["4D", "TS"], waste: ["KC"], foundations, tableau };
  const position = positionOf({ board, rules: RULES });
  assert.deepEqual(facesIn(position, "C"), ["AC", "2C"]);
  assert.deepEqual(facesIn(position.after("D"), "waste"), ["KC", "4D"]);
  assert.equal(position.faces.filter((face) => face === null).length, 2);
});

test("the cards within reach are those of this pass and, if it is allowed, of the next", () => {
  const reach = (line) =>
    [...line.reachable].map(([card, how]) => card + "*".repeat(how.afterRecycle));
  assert.deepEqual(reach(lineOf({})), ["AC", "7H", "6S", "9D", "3S*", "5S*"]);
  assert.deepEqual(reach(lineOf({ max_recycles: 0 })), ["AC", "7H", "6S", "9D"]);
});

test("a free draw binds nobody until a card is played from it", () => {
  const past = lineOf({ max_recycles: 0 }).drawnTo("9D").after("AD>F");
  assert.deepEqual([top(past), past.moves], ["9D", ["AD>F"]]);
  const played = past.drawnTo("7H").after("7H>1");
  assert.deepEqual([top(played), played.moves, played.cardMoves], ["3S", ["AD>F", "D", "7H>1"], 2]);
  assert.equal(played.drawnTo("AC"), null);
});

test("draws by hand spend no recycle that the played card does not need", () => {
  const round = [..."DDDDDDD"].reduce(
    (line, move) => line.after(move),
    lineOf({ max_recycles: 1 }),
  );
  assert.equal(round.position.recyclesLeft, 0);
  assert.equal(round.after("9D>2").position.recyclesLeft, 1);
});

test("without free draws each one is a move, and only the waste's top can be played", () => {
  const line = new Line(arranged(STOCK, { draw: 3 }), false);
  assert.deepEqual([line.after("7H>1"), line.drawnTo("7H"), line.after("A")], [null, null, null]);
  assert.deepEqual(line.after("D").after("7H>1").moves, ["D", "7H>1"]);
});

test("a player chooses only between places that differ", () => {
  const places = (card, piles) => distinctPlaces(arranged(piles), card);
  assert.deepEqual(places("7H", { waste: "7H", 1: "8C", 2: "8S" }), ["1", "2"]);
  assert.deepEqual(places("7H", { waste: "7H", 1: "8C", H: 6 }), ["H", "1"]);
  assert.deepEqual(places("2H", { waste: "2H", 1: "3C", H: 1 }), ["H"]);
  assert.deepEqual(places("KH", { waste: "KH", 1: "3C" }), ["2"]);
  assert.deepEqual(places("KH", { 1: "KH" }), []);
});

test("auto-complete never finishes the few cards of a lesson", () => {
  const tableau = [{ down: 0, up: ["AH"] }, ...Array(6).fill({ down: 0, up: [] })];
  const board = { stock: [], waste: [], foundations: { C: 0, D: 0, H: 0, S: 0 }, tableau };
  assert.equal(new Line(positionOf({ board, rules: RULES }), false).after("A"), null);
});
