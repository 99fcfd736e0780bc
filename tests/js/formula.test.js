import assert from "node:assert/strict";
import { test } from "node:test";
import { readFormula } from "../../static/js/sheet/formula.js";

test("a move is read however it is typed", () => {
  const plain = ["TH>3", "=10h>3", " = 10♥ 3 ", "th to 3", "10♡->3", "th,3", "th→3", "th3"];
  const pasted = ["10♥\ufe0f 3", "１０ｈ＞３"];
  for (const text of [...plain, ...pasted]) {
    assert.deepEqual(readFormula(text), { card: "TH", target: "3" }, text);
  }
});

test("F means the card's own foundation", () => {
  assert.deepEqual(readFormula("5♣ to f"), { card: "5C", target: "C" });
});

test("a card alone has no target", () => {
  assert.deepEqual(readFormula("ad"), { card: "AD", target: undefined });
});

test("a letter alone is an action", () => {
  assert.deepEqual(["d", "=U", " a "].map(readFormula), [
    { action: "D" },
    { action: "U" },
    { action: "A" },
  ]);
});

test("the table's other keys are passed on, except the one that leaves the sheet", () => {
  assert.deepEqual(["H", "=p", "3", "s"].map(readFormula), [
    { key: "h" },
    { key: "p" },
    { key: "3" },
    null,
  ]);
});

test("anything else is no formula", () => {
  for (const text of ["", "=", "r", "=SUM(A1)", "1h", "7h>8", "7h>", "7h 3 4", "7x"]) {
    assert.equal(readFormula(text), null, text);
  }
});
