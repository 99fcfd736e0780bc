import assert from "node:assert/strict";
import { test } from "node:test";
import { Selection } from "../../static/js/board/selection.js";
import { arranged, facesIn } from "./positions.js";

const position = arranged({ 1: "7H", 2: "8C", 3: "AD", 4: "KS", 5: "JD" });

function after(...taps) {
  const puts = [];
  const selection = new Selection({
    targets: (card) => position.targets(card),
    put: (card, pile) => puts.push(`${card} ${pile}`),
    playBest: () => false,
  });
  for (const pile of taps) selection.tap(pile, pile && facesIn(position, pile).at(-1));
  return { puts, chosen: selection.chosen?.card, selection };
}

test("a second tap places the card on a card, an empty column or any foundation", () => {
  assert.deepEqual(after("1", "2", "4", "7", "3", "S").puts, ["7H 2", "KS 7", "AD D"]);
});

test("a tap on the card again, or on the felt, cancels", () => {
  for (const second of ["1", undefined]) {
    const { puts, chosen } = after("1", second);
    assert.deepEqual([puts, chosen], [[], undefined]);
  }
});

test("a card that can move is chosen instead, and one that cannot is tried as the place", () => {
  assert.equal(after("1", "3").chosen, "AD");
  assert.deepEqual(after("1", "5").puts, ["7H 5"]);
  assert.equal(after("5").chosen, undefined);
});

test("a card that has left its pile is no longer chosen", () => {
  const { selection } = after("1");
  selection.check(() => ["7H"]);
  assert.deepEqual(selection.places, ["2"]);
  selection.check(() => []);
  assert.equal(selection.chosen, null);
});
