import assert from "node:assert/strict";
import { test } from "node:test";
import { inOfficeWords } from "../../static/js/sheet/glossary.js";
import { rewordBy } from "../../static/js/sheet/reword.js";

const reword = rewordBy(["game = sheet | game over = closed", "sheet = page | v = and | ♦ = D"]);

test("whole words are replaced, once, keeping a first capital", () => {
  assert.equal(reword("Game, game; endgame games"), "Sheet, sheet; endgame games");
});

test("the longest phrase wins, across any white space", () => {
  assert.equal(reword("Game\n  over. game\u00a0over"), "Closed. closed");
});

test("a symbol needs no boundary, and an unlisted emoji goes", () => {
  assert.equal(reword("J♦ 10♦🔥"), "JD 10D");
});

test("addresses and codes stay", () => {
  for (const text of ["https://example.org/game/", "game@example.org", "GAME", "3V7QA", "game_2"]) {
    assert.equal(reword(text), text);
  }
});

test("a name stays, where it is written as the name", () => {
  assert.equal(reword("Big Game left the game", ["Big Game"]), "Big Game left the sheet");
  assert.equal(reword("Game over", ["Game", ""]), "Closed");
});

test("other scripts work, with spaces or without", () => {
  const other = rewordBy(["игра = лист | 纸牌 = 数据 | carte (é) = valeur"]);
  assert.equal(
    other("Игра, играть, 这张纸牌不行, carte (é)"),
    "Лист, играть, 这张数据不行, valeur",
  );
});

test("a translator's slip breaks nothing", () => {
  assert.equal(rewordBy(["", "game = sheet | | card"])("A game card."), "A sheet card.");
});

test("the frequent messages read as a spreadsheet's", () => {
  const messages = {
    "The 8 of clubs has nowhere to go.": "8C has no valid destination.",
    "The 10 of hearts cannot go to column 1.": "10H is out of sequence for Unit 1.",
    "The King of spades cannot go to its foundation.": "KS is not the next value for Paid.",
    "J♦ does not go on 8♠.": "JD is out of sequence after 8S.",
    "You won!": "Reconciliation complete",
    "Daily challenge": "Day book",
  };
  assert.deepEqual(
    Object.keys(messages).map((message) => inOfficeWords(message)),
    Object.values(messages),
  );
});
