import assert from "node:assert/strict";
import { test } from "node:test";
import { optionsIn } from "../../static/js/table/options.js";

for (const [recycles, limit] of [
  ["default", {}],
  ["unlimited", { max_recycles: null }],
  ["0", { max_recycles: 0 }],
]) {
  test(`a form with recycles "${recycles}" is read as the API takes it`, () => {
    const form = new URLSearchParams({ draw: "3", scoring: "vegas", recycles });
    assert.deepEqual(optionsIn(form), { draw: 3, scoring: "vegas", ...limit });
  });
}
