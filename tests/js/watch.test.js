import assert from "node:assert/strict";
import { test } from "node:test";
import { CARDS } from "../../static/js/game/cards.js";
import {
  closedTablesInWords,
  endInWords,
  standingInWords,
} from "../../static/js/races/watch-words.js";
import { columnsFor } from "../../static/js/watch/grid.js";
import { cardsOfPile, NO_PILES, withCardHome } from "../../static/js/watch/piles.js";
import { spotsOf } from "../../static/js/watch/spots.js";
import { frameOf, momentsOf } from "../../static/js/watch/timeline.js";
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

test("tables stack on a phone, and go side by side on a wide screen", () => {
  assert.equal(columnsFor(2, 348, 420, 32), 1);
  assert.equal(columnsFor(4, 348, 360, 32), 2);
  assert.equal(columnsFor(4, 810, 190, 32), 4);
  assert.equal(columnsFor(2, 1400, 620, 32), 2);
});

test("a replay puts each card on the piles in the server's order, and never goes back in time", () => {
  const deck = ["AH", ...CARDS.filter((card) => card !== "AH")].join(" ");
  const moves = [
    { seat: 1, move: "AH>F", ms: 900 },
    { seat: 0, move: "AH>F", ms: 890 },
    { seat: 1, move: "D", ms: 1500 },
    { seat: 0, move: "R", ms: 2000 },
    { seat: 1, move: "X", ms: 9000 },
  ];
  const moments = momentsOf({ decks: [deck, deck], rules: RULES, moves });
  assert.deepEqual(
    moments.map(({ ms }) => ms),
    [0, 900, 900, 1500, 2000],
  );
  const { seats, pile_seats } = frameOf(moments.at(-1), ["Ann", "Bo"]);
  assert.deepEqual(pile_seats, [[1], [0]]);
  assert.deepEqual(
    seats.map(({ home, status, board }) => [home, status, board.stock]),
    [
      [1, "lost", 24],
      [1, "playing", 21],
    ],
  );
});

const raceOf = (format, ...homes) => ({
  format,
  players: homes.map((home, seat) => ({ seat, home, name: "ABC"[seat], status: "playing" })),
});

test("a watcher is told who leads, unless the lead is shared or they are a team", () => {
  assert.equal(standingInWords(raceOf("double", 3, 5, 3)), "B is in the lead.");
  assert.match(standingInWords(raceOf("double", 5, 5, 3)), /same number/);
  assert.match(standingInWords(raceOf("double", 0, 0)), /first to send/);
  assert.equal(standingInWords(raceOf("team", 3, 5)), "The team has 8 of 104 cards home.");
});

test("a watcher is told why the cards are hidden", () => {
  const why = (race) => closedTablesInWords({ sees_tables: false, open_tables: false, ...race });
  assert.match(why({ kind: "quick" }), /same deal/);
  assert.match(why({ kind: "private" }), /host has not opened/);
  assert.match(why({ kind: "private", open_tables: true }), /their own game is over/);
  assert.equal(why({ kind: "quick", sees_tables: true }), "");
});

test("a wall gives the running score from the second game on", () => {
  const after = (played, ...wins) =>
    endInWords({
      ...raceOf("race", 52, 9),
      status: "finished",
      best_of: 1,
      series: { played, wins },
    });
  assert.equal(after(1, 1, 0), "");
  assert.equal(after(3, 2, 1), "Games won: A 2 · B 1. 3 games played.");
});
