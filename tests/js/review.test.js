import assert from "node:assert/strict";
import { test } from "node:test";
import { introduceLine } from "../../static/js/coach/review.js";

const FRAMES = ["", "D", "D", "D", "R"].map((move) => ({ move }));
const from = (seq, sure) => ({ verdict: "winnable", sure, last_winnable: { seq, line: ["D"] } });

for (const [review, words] of [
  [from(3, true), /from where the game ended/],
  [from(1, true), /after move 1: the last chance/],
  [from(1, false), /after move 1\. The solver is unsure/],
  [from(0, true), /from the deal/],
  [{ verdict: "unwinnable", sure: true, last_winnable: null }, /could not be won/],
  [{ verdict: "unknown", sure: false, last_winnable: null }, /could not decide/],
]) {
  test(`the solver's line is introduced as ${words}`, () =>
    assert.match(introduceLine(review, FRAMES), words));
}
