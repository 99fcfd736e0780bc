import assert from "node:assert/strict";
import { test } from "node:test";
import { endingInWords, playedInWords } from "../../static/js/coach/analysis.js";
import { introduceLine, reconcile } from "../../static/js/coach/review.js";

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

const analysis = (firstJudged, ...seqs) => ({
  chances: [{ seq: firstJudged }],
  mistakes: seqs.map((seq) => ({ seq })),
});

test("mistakes on a deal that could not be won come with a word on why they count", () => {
  const ending = "unwinnable";
  assert.match(endingInWords({ ending, ...analysis(0, 4) }), /No play could .* still counts/);
  assert.doesNotMatch(endingInWords({ ending, ...analysis(0) }), /mistake/);
});

for (const [name, found, words] of [
  ["the same move", analysis(0, 2, 5), /^$/],
  ["no move", analysis(0), /^That is hindsight[^.]*\.$/],
  ["a later move", analysis(0, 9), /hindsight.* later mistakes still count/],
  ["nothing in a copy", analysis(5), /^$/],
]) {
  test(`the solver's verdict is reconciled with a coach that blames ${name}`, () =>
    assert.match(reconcile({ lost_at: 5 }, found), words));
}

test("a mistake's cost is put as the coach's wins, and giving up is named as a move", () => {
  const mistake = { seq: 9, chance: 0.9, loss: 0.3 };
  assert.match(playedInWords({ ...mistake, move: "JC>7" }), /column 7.* 90% .* 60% after/);
  assert.match(playedInWords({ ...mistake, move: "R" }), /^Move 9: giving up\. .* 90% /);
});
