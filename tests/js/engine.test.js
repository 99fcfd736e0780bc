/** The offline rules against the referee that the server's engine is also tested against. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { play, start, viewOf } from "../../static/js/engine/state.js";
import { GAMES } from "./positions.js";

for (const [index, { deck, rules, steps, end }] of GAMES.entries()) {
  test(`game ${index} has the referee's scores, refusals and ending`, () => {
    let state = start(deck.split(" "), rules);
    for (const [move, score] of steps) {
      const after = play(state, move);
      assert.equal(after?.score ?? null, score, `${move} after move ${state.seq}`);
      state = after ?? state;
    }
    const view = viewOf(state);
    assert.deepEqual(Object.fromEntries(Object.keys(end).map((name) => [name, view[name]])), end);
  });
}
