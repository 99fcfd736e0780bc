import assert from "node:assert/strict";
import { test } from "node:test";
import { nameOf } from "../../static/js/game/cards.js";
import {
  boardInWords,
  changeInWords,
  moveInWords,
  pileInWords,
} from "../../static/js/game/words.js";
import { arranged } from "./positions.js";

test("cards and moves have names", () => {
  assert.deepEqual(["AC", "TD"].map(nameOf), ["Ace of clubs", "10 of diamonds"]);
  assert.equal(moveInWords("D"), "turning the stock");
  assert.equal(moveInWords("QS>3"), "Queen of spades to column 3");
  assert.equal(moveInWords("KH>F"), "King of hearts to its foundation");
});

for (const [pile, contents, rules, words] of [
  ["3", { 3: "2C 3C | 8S 7H" }, {}, "Column 3: 2 face down, 8 of spades, 7 of hearts"],
  ["3", {}, {}, "Column 3: empty"],
  ["H", { H: 2 }, {}, "Hearts foundation: 2 of hearts"],
  ["stock", { stock: "2C" }, {}, "Stock: 1 card"],
  ["stock", { stock: "2C 3C" }, {}, "Stock: 2 cards"],
  ["stock", {}, {}, "Stock: empty"],
  ["stock", { waste: "2C" }, {}, "Stock: empty, can be refilled"],
  ["stock", { waste: "2C" }, { max_recycles: 2 }, "Stock: empty, refills left: 2"],
  ["waste", { waste: "2C 3C" }, {}, "Waste: 3 of clubs"],
  ["waste", { waste: "2C 3C" }, { draw: 3 }, "Waste: 3 of clubs, over 2 of clubs"],
]) {
  test(words, () => assert.equal(pileInWords(arranged(contents, rules), pile), words));
}

test("the board is read pile by pile", () => {
  const words = boardInWords(arranged({ 7: "KS" }));
  assert.match(words, /^Stock: empty\. Waste: empty\. .* Column 7: King of spades\.$/);
});

test("a change names the move and the cards that it uncovered", () => {
  let position = arranged({ 1: "AC | 7H", 2: "8S", stock: "5D" });
  for (const [move, words] of [
    ["7H>2", "7 of hearts to column 2. Column 1: Ace of clubs."],
    ["D", "Waste: 5 of diamonds. Stock: empty, can be refilled."],
    ["D", "Stock refilled. Waste: empty."],
    ["U", "Undone. Waste: 5 of diamonds."],
  ]) {
    const before = position;
    position = before.after(move);
    assert.equal(changeInWords(move, before, position), words);
  }
});
