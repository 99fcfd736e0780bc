import assert from "node:assert/strict";
import { test } from "node:test";
import { canFinish, finishingMove } from "../../static/js/double/finishing.js";
import { movesToKeep, predictPiles, takerOf } from "../../static/js/double/prediction.js";
import { newsInWords, tableInWords } from "../../static/js/double/words.js";
import { CARDS } from "../../static/js/game/cards.js";
import { confirmPosition, rebuild } from "../../static/js/game/reconcile.js";
import { NO_PILES, withCardHome } from "../../static/js/watch/piles.js";
import { arranged, play, served } from "./positions.js";

const own = (contents, rules) => arranged(contents, { shared: true, ...rules });
const facing = (position, ...tops) => position.facing(tops.map((card) => ({ card, name: "Ann" })));

/** The piles after these cards, each with its seat, as in "AH0 2H1". */
const piled = (cards) =>
  cards
    .split(" ")
    .reduce((piles, each) => withCardHome(piles, each.slice(0, 2), Number(each[2])), NO_PILES);

test("a card goes home if it is an Ace or any pile takes it, and never comes back", () => {
  const position = facing(own({ 1: "7H", 2: "AS", 3: "7D", 4: "8C" }), "2H", "6H", "7D");
  assert.deepEqual(position.targets("7H"), ["H", "4"]);
  assert.deepEqual(position.targets("AS"), ["S"]);
  assert.deepEqual(position.targets("7D"), ["4"]);
  assert.equal(position.after("7H>F").after("7H>4"), null);
});

test("the board's count of cards home confirms a card that is not its suit's lowest", () => {
  const position = own({ 1: "7H" }).after("7H>F");
  const game = { ...served(position), kind: "shared", status: "playing" };
  assert.ok(confirmPosition(position, game));
  assert.deepEqual(position.cardsIn("H")[0].face, "7H");
  assert.deepEqual(rebuild(game).cardsIn("H")[0].face, null);
});

test("the player's cards are on the piles once, whichever socket is ahead", () => {
  const position = play(own({ 1: "3H 2H", 2: "AS" }), "2H>F", "3H>F", "AS>F");
  const all = piled("AH1 2H0 3H0 AS0");
  for (const frame of ["AH1", "AH1 2H0", "AH1 2H0 3H0 AS0"])
    assert.deepEqual(predictPiles(piled(frame), position, 0), all);
});

test("a predicted card gives way to the one that took its place", () => {
  const position = own({ 1: "2H" }).after("2H>F");
  assert.deepEqual(predictPiles(piled("AH1 2H1"), position, 0), piled("AH1 2H1"));
  assert.deepEqual(predictPiles(piled("AH1 2H1 AH2"), position, 0), piled("AH1 2H1 AH2 2H0"));
});

test("the quicker player is the last to have played that card, even if it is covered since", () => {
  assert.equal(takerOf(piled("AH1 2H1 AH2 2H3 3H1 3H2"), "2H"), 3);
  assert.equal(takerOf(piled("AH1 2H1 AH2"), "2H"), undefined);
  assert.equal(takerOf(piled("AH1"), "5H"), undefined);
});

test("after a refusal, later moves are kept unless they needed the card to have gone", () => {
  const position = own({ 1: "8S 7H", 2: "7D", 3: "AC", stock: "2S 3S" });
  const later = ["D", "7D>1", "AC>F", "D", "R"];
  assert.deepEqual(movesToKeep(position, "7H>F", later), ["D", "AC>F", "D", "R"]);
});

test("no kept draw buries a card that has gone back to the waste", () => {
  const position = own({ 1: "8S 7H", 3: "AC", waste: "7D", stock: "2S 3S" });
  assert.deepEqual(movesToKeep(position, "7D>F", ["D", "3S>F", "AC>F"]), ["AC>F"]);
  assert.deepEqual(movesToKeep(position, "7H>F", ["7D>1", "D"]), []);
});

test("finishing needs every column face up, and a stock that draws reach", () => {
  assert.ok(canFinish(own({ 1: "8S 7H", stock: "KS" })));
  assert.ok(canFinish(own({ 1: "8S 7H" }, { draw: 3 })));
  assert.ok(!canFinish(own({ 1: "8S | 7H" })));
  assert.ok(!canFinish(own({ 1: "8S 7H", waste: "KS" }, { draw: 3 })));
});

test("finishing plays the lowest card that fits, and draws only towards one", () => {
  const position = own({ 1: "QH", 2: "9C", stock: "KS" });
  const home = CARDS.filter((card) => !["QH", "9C", "KS"].includes(card));
  assert.equal(finishingMove(facing(position, "JH", "8C", "QS"), home), "9C>F");
  assert.equal(finishingMove(facing(position, "QS"), home), "D");
  assert.equal(finishingMove(facing(position, "JS", "QD"), home), undefined);
});

const seats = (...homes) =>
  homes.map((home, seat) => ({ name: ["Ann", "Bob"][seat], home, status: "playing" }));

test("another's card is spoken only if it makes a place, or reaches a milestone", () => {
  const position = own({ 1: "7H", 2: "AS" });
  const at = (top, ...homes) => ({ position: facing(position, top), seats: seats(...homes) });
  assert.equal(newsInWords(at("4H", 12, 4), at("5H", 13, 5), 0), "");
  assert.equal(
    newsInWords(at("5H", 0, 12), at("6H", 0, 14), 0),
    "Your 7 of hearts can go home. Bob has 14 cards home.",
  );
});

test("the table in words has everyone's progress and each suit's piles", () => {
  const [ann, bob] = seats(9, 1);
  assert.match(
    tableInWords([ann, { ...bob, stuck: true }], facing(own({}), "7H", "3H")),
    /^Ann has 9 cards home\. Bob has 1 card home\. Stuck\. .* 7 of hearts from Ann, 3 of hearts from/,
  );
});
