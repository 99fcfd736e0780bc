import assert from "node:assert/strict";
import { test } from "node:test";
import { formatScore, formatTime } from "../../static/js/lib/format.js";

for (const [ms, text] of [
  [0, "0:00"],
  [59_999, "0:59"],
  [247_000, "4:07"],
  [3_599_999, "59:59"],
  [3_847_000, "1:04:07"],
]) {
  test(`${ms} ms is ${text}`, () => assert.equal(formatTime(ms), text));
}

for (const [score, scoring, text] of [
  [0, "standard", "0"],
  [-100, "standard", "−100"],
  [208, "vegas", "$208"],
  [-52, "vegas", "−$52"],
]) {
  test(`${score} in ${scoring} is ${text}`, () =>
    assert.equal(formatScore(score, { scoring }), text));
}
