import assert from "node:assert/strict";
import { test } from "node:test";
import { nextRoundOf } from "../../static/js/events/words.js";

const league = {
  format: "league",
  status: "running",
  latest_round: { number: 1 },
  next_round_at: "2026-06-12T12:00:00Z",
};

test("a running league says when its next round opens, if it has one", () => {
  assert.match(nextRoundOf(league), /^Round 2 opens .*Jun/);
  assert.equal(nextRoundOf({ ...league, next_round_at: null }), "");
  assert.equal(nextRoundOf({ ...league, format: "tournament" }), "");
});
