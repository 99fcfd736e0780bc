import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { synchronise } from "../../static/js/offline/outbox.js";
import { attemptsToSend, saveAttempt } from "../../static/js/offline/saved-attempts.js";
import { switchOwner } from "../../static/js/offline/saved-games.js";
import { wantedAt } from "../../static/js/puzzles/address.js";
import {
  choosePuzzle,
  followRating,
  markSeen,
  noteOfflineResult,
} from "../../static/js/puzzles/offline-choice.js";
import { emptyStorage } from "./storage.js";

beforeEach(emptyStorage);

test("the address says what is wanted", () => {
  const wanted = (path) => Object.values(wantedAt(new URL(`https://x.test/puzzles/${path}`)));
  for (const path of ["", "next/", "offline/", "next/?theme=", "next/?theme=other"])
    assert.deepEqual(wanted(path), ["next", null, null]);
  assert.deepEqual(wanted("next/?theme=Wrong_King"), ["next", null, "wrong_king"]);
  assert.deepEqual(wanted("streak/?theme=ending"), ["streak", null, null]);
  assert.deepEqual(wanted("k3Jd9/"), ["shared", "k3Jd9", null]);
});

const PUZZLES = Array.from({ length: 41 }, (_, index) => ({
  id: `p${index}`,
  rating: 800 + 25 * index,
  themes: [index % 20 === 0 ? "ending" : "stock_order"],
}));

/** The ratings of the puzzles that are dealt, for these results. */
const dealtFor = (results, theme = null) =>
  results.map((solved) => {
    const puzzle = choosePuzzle(PUZZLES, theme);
    noteOfflineResult(puzzle, solved);
    return puzzle.rating;
  });

test("offline puzzles start a little under the player's rating, and follow their results", () => {
  followRating(1525);
  assert.equal(choosePuzzle(PUZZLES, null), choosePuzzle(PUZZLES, null));
  assert.deepEqual(dealtFor([true, true, false, false, false]), [1400, 1425, 1450, 1375, 1350]);
});

test("a puzzle comes again only after all the others of its theme, online ones included", () => {
  markSeen("p0");
  assert.deepEqual(dealtFor([true, true, true, true], "ending"), [1300, 1800, 800, 1300]);
});

test("missing a far harder puzzle, or solving a far easier one, leaves the level alone", () => {
  followRating(1125);
  noteOfflineResult(PUZZLES.at(-1), false);
  noteOfflineResult(PUZZLES[0], true);
  assert.equal(choosePuzzle(PUZZLES, null).rating, 1000);
});

const account = (id) => ({ account: id, guest: null });
const guest = (id) => ({ account: null, guest: id });

function keysFor(owner, formerGuests) {
  switchOwner(owner, formerGuests);
  return attemptsToSend().map(({ key }) => key);
}

test("an attempt waits for its own player, and follows a guest who logs in", () => {
  switchOwner(account(1));
  saveAttempt("ann's", "p1", []);
  switchOwner(guest(2));
  saveAttempt("a guest's", "p1", []);
  const found = [keysFor(account(3)), keysFor(account(4), [2]), keysFor(account(1))];
  assert.deepEqual(found, [[], ["a guest's"], ["ann's"]]);
});

test("500 attempts are kept, and another player's make room after 30 days", (t) => {
  switchOwner(account(1));
  const attempts = Array(499).fill({ key: "old", ...account(1), playedAt: Date.now() });
  localStorage.setItem("klondike.puzzle-attempts", JSON.stringify({ attempts }));
  assert.deepEqual([saveAttempt("a", "p1", []), saveAttempt("b", "p1", [])], [true, false]);
  const later = Date.now() + 31 * 86_400_000;
  t.mock.method(Date, "now", () => later);
  assert.equal(attemptsToSend().length, 500);
  switchOwner(account(2));
  assert.equal(saveAttempt("b", "p1", []), true);
});

test("sending drops what is taken or invalid, and keeps the rest from the first delay", async (t) => {
  const refusal = (status, code) => Response.json({ code, message: code }, { status });
  const answers = {
    taken: Response.json({ solved: true }),
    illegal: refusal(422, "illegal_move"),
    faulty: refusal(500, "server_error"),
    portal: new Response("<h1>Log in to the Wi-Fi</h1>"),
  };
  const sent = [];
  t.mock.method(globalThis, "fetch", async (_, { body }) => {
    if (!body) return Response.json({ ...account(1), former_guests: [] });
    const { key, player } = JSON.parse(body);
    sent.push(`${key} by ${player}`);
    return answers[key];
  });
  const navigator = { locks: { request: (_, work) => work() } };
  Object.defineProperty(globalThis, "navigator", { value: navigator });
  globalThis.document = { cookie: "", querySelector: () => null };
  switchOwner(account(1));
  for (const key of [...Object.keys(answers), "later"]) saveAttempt(key, "p1", ["D"]);
  await synchronise();
  assert.deepEqual(sent, ["taken by 1", "illegal by 1", "faulty by 1", "portal by 1"]);
  assert.deepEqual(keysFor(account(1)), ["faulty", "portal", "later"]);
});
