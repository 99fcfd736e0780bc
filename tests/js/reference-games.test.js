/** The browser's rules against the referee that the engine is also tested against. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { confirmPosition, rebuild } from "../../static/js/game/reconcile.js";
import { framesOf } from "../../static/js/replay/timeline.js";
import { GAMES, served } from "./positions.js";

// Only the server can judge auto-complete and resigning, or anything after them.
const isEnding = (move) => move === "A" || move === "R";

function replayOf({ deck, rules, steps }) {
  const moves = steps.flatMap(([move, score]) => (score === null ? [] : [{ move, ms: 0, score }]));
  return framesOf({ deck, rules, moves, start_score: 0 });
}

test("all the games are here", () => assert.equal(GAMES.length, 96));

for (const [index, game] of GAMES.entries()) {
  const frames = replayOf(game);

  test(`game ${index} replays to the referee's board`, () => {
    assert.equal(frames.length - 1, game.end.seq);
    assert.deepEqual(served(frames.at(-1).position).board, game.end.board);
  });

  test(`game ${index} is predicted from the visible cards, with the referee's refusals`, () => {
    let position = rebuild(served(frames[0].position));
    let seq = 0;
    for (const [move, score] of game.steps) {
      if (position.home === 52 || (isEnding(move) && score !== null)) break;
      if (isEnding(move)) continue;
      const next = position.after(move);
      assert.equal(next !== null, score !== null, `${move} after move ${seq}`);
      if (!next) continue;
      position = next;
      seq += 1;
      assert.ok(
        confirmPosition(position, served(frames[seq].position)),
        `the board at move ${seq}`,
      );
    }
    assert.equal(seq, game.end.seq - Number(isEnding(frames.at(-1).move)));
  });
}
