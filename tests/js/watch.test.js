import assert from "node:assert/strict";
import { test } from "node:test";
import { cardsOfPile, NO_PILES, withCardHome } from "../../static/js/watch/piles.js";
import { spotsOf } from "../../static/js/watch/spots.js";
import { seatPilesInWords, sharedPileInWords } from "../../static/js/watch/words.js";

const RULES = { draw: 3, scoring: "standard", max_recycles: null };
const BOARD = {
  stock: 0,
  waste_size: 30,
  waste: ["2C", "TH", "KS"],
  foundations: { C: 0, D: 0, H: 4, S: 0 },
  tableau: [
    { down: 2, up: ["AH", "9S"] },
    ...Array(5).fill({ down: 0, up: [] }),
    { down: 13, up: ["5D"] },
  ],
};

const sentHome = (...plays) =>
  plays.reduce((piles, [card, seat]) => withCardHome(piles, card, seat), NO_PILES);

test("an Ace starts a pile, and any other card goes on the first that fits", () => {
  const piles = sentHome(["AH", 0], ["AS", 1], ["AH", 1], ["2H", 2]);
  assert.deepEqual(piles, { piles: ["2H", "AS", "AH"], pile_seats: [[0, 2], [1], [1]] });
  assert.deepEqual(cardsOfPile(piles, 0), [
    { card: "AH", seat: 0 },
    { card: "2H", seat: 2 },
  ]);
  assert.deepEqual(cardsOfPile(piles, 3), []);
  assert.equal(withCardHome(piles, "4H", 0), null);
  assert.equal(
    sharedPileInWords(piles, 0, ["Ann", "Bo", "Cy"]),
    "Shared pile 1: 2 of hearts, from Cy",
  );
});

test("a small table shows the waste as its player sees it, and foundations only in a race", () => {
  const faces = (draw, isShared) => spotsOf(BOARD, draw, isShared).flatMap((s) => s.face ?? []);
  assert.deepEqual(faces(3, true), ["2C", "TH", "KS", "AH", "9S", "5D"]);
  assert.deepEqual(faces(1, true), ["KS", "AH", "9S", "5D"]);
  assert.deepEqual(faces(1, false), ["KS", "3H", "4H", "AH", "9S", "5D"]);
  assert.equal(spotsOf(BOARD, 3, true).filter(({ face }) => !face).length, 15);
});

test("a seat's piles in words leave out what a frame does not say", () => {
  const words = seatPilesInWords(BOARD, RULES, true);
  assert.equal(words.length, 9);
  assert.equal(words[0], "Stock: empty, can be refilled");
  assert.equal(words[2], "Column 1: 2 face down, Ace of hearts, 9 of spades");
  const limited = seatPilesInWords(BOARD, { ...RULES, max_recycles: 2 }, false);
  assert.equal(limited[0], "The stock is empty.");
  assert.equal(limited[4], "Hearts foundation: 4 of hearts");
});
