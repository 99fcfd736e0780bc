import assert from "node:assert/strict";
import { test } from "node:test";
import { dealPath, readDealLink } from "../../static/js/table/deal-link.js";

const SITE = "https://cards.example";
const rulesOf = (draw, scoring, max_recycles) => ({ draw, scoring, max_recycles });

for (const [rules, query] of [
  [rulesOf(1, "standard", null), "draw=1"],
  [rulesOf(3, "standard", 0), "draw=3&max_recycles=0"],
  [rulesOf(3, "vegas", 2), "draw=3&scoring=vegas"],
  [rulesOf(1, "vegas", null), "draw=1&scoring=vegas&max_recycles=null"],
]) {
  test(`a link with ${query} is read back with its options`, () => {
    const path = dealPath({ id: "a1", deal: { number_text: "7", numbering: "pysol" }, rules });
    assert.equal(path, `/deals/pysol-7/?${query}`);
    const read = { rules, number: "7", numbering: "pysol", game: undefined };
    assert.deepEqual(readDealLink(SITE + path), read);
  });
}

test("a deal with no number is named by its game", () => {
  const path = dealPath({ id: "a1", deal: {}, rules: rulesOf(1, "standard", null) });
  assert.equal(readDealLink(SITE + path).game, "a1");
});

test("a link that a chat has mangled keeps its options", () => {
  for (const query of ["?DRAW=3&amp;scoring=vegas).", "%3Fdraw%3D3%26scoring%3Dvegas?ref=x"])
    assert.deepEqual(readDealLink(` <${SITE}/deals/7/${query}>\n`).rules, rulesOf(3, "vegas", 2));
});

test("cards and numbers are not links", () => {
  assert.deepEqual(["7H 10S AD", "7", `${SITE}/rules/`].map(readDealLink), [null, null, null]);
});
