import assert from "node:assert/strict";
import { test } from "node:test";
import { play, start } from "../../static/js/engine/state.js";
import { framesOf, withLine } from "../../static/js/replay/timeline.js";
import { facesIn, GAMES, RULES } from "./positions.js";

const { deck } = GAMES[0];
const cards = deck.split(" ");
const log = (...moves) => moves.map((move, i) => ({ move, ms: 1000 * (i + 1), score: i }));
const replay = { rules: RULES, start_score: -52, moves: log("D", "D", "R") };

test("a replay has a frame for the deal and for each entry", () => {
  const frames = framesOf({ ...replay, deck });
  assert.deepEqual(
    frames.map(({ move, ms, score, position }) => [move, ms, score, position.piles.waste.length]),
    [
      ["", 0, -52, 0],
      ["D", 1000, 0, 1],
      ["D", 2000, 1, 2],
      ["R", 3000, 2, 2],
    ],
  );
});

test("a replay of a secret deal plays with the cards that were seen", () => {
  const seen = cards.map((card, index) => (index === 0 || index === 28 ? card : null));
  const { position } = framesOf({ ...replay, seen })[1];
  assert.deepEqual(facesIn(position, "1"), [cards[0]]);
  assert.deepEqual(facesIn(position, "waste"), [cards[28]]);
});

test("auto-complete puts every card home in order", () => {
  const { position } = framesOf({ ...replay, deck, moves: log("A") })[1];
  assert.equal(position.home, 52);
  assert.equal(facesIn(position, "S").join(" "), "AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS");
});

test("a replay counts moves as its result does", () => {
  const counts = (...moves) => framesOf({ ...replay, deck, moves: log(...moves) }).at(-1).moves;
  assert.deepEqual([counts("D", "U", "R"), counts("D", "X"), counts("D", "A")], [2, 1, 53]);
  for (const { deck, rules, steps } of GAMES) {
    const played = steps.filter(([, score]) => score !== null).map(([move]) => move);
    const frames = framesOf({ ...replay, deck, rules, moves: log(...played) });
    assert.equal(
      frames.at(-1).moves,
      played.reduce((state, move) => play(state, move), start(deck.split(" "), rules)).moves,
    );
  }
});

test("the solver's line replaces the rest of a game, and has no scores", () => {
  const frames = framesOf({ ...replay, deck });
  const [, kept, ...line] = withLine(frames, 1, ["D", "D", "D"]);
  assert.equal(kept, frames[1]);
  assert.deepEqual(
    line.map(({ ms, score, position }) => [ms, score, position.piles.waste.length]),
    [
      [1750, null, 2],
      [2500, null, 3],
      [3250, null, 4],
    ],
  );
});
