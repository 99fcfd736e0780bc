import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { beforeEach, test } from "node:test";
import { numbered } from "../../static/js/engine/deals.js";
import { LocalServer } from "../../static/js/offline/local-server.js";
import * as records from "../../static/js/offline/saved-games.js";
import { takeWinnable } from "../../static/js/offline/winnable-deals.js";
import { RULES } from "./positions.js";
import { emptyStorage } from "./storage.js";

const DEALS = JSON.parse(readFileSync(new URL("../../games/offline/deals.json", import.meta.url)));
const DECK = await numbered(7);

globalThis.addEventListener = () => {};
beforeEach(() => {
  for (const { id } of records.ownGames()) records.deleteGame(id);
  emptyStorage();
});

const fresh = (id, fields) => ({
  ...{ id, account: null, number: 7, deck: DECK, rules: RULES, log: [], playedAt: 0 },
  ...{ isOver: false, ...fields },
});

/** A tab on a game. `send` gives the frames that answer. */
function tab(record) {
  const [server, frames] = [new LocalServer(record, () => {}), []];
  server.handOver("", { frame: (frame) => frames.push(frame) });
  async function send(frame) {
    await server.request(frame);
    return frames.splice(0);
  }
  const move = (seq, move) => send({ type: "move", seq, move });
  return { server, send, move };
}

test("a deal comes again only after all the others of its sort", () => {
  const taken = Array.from({ length: 51 }, () => takeWinnable(DEALS, RULES, "hard"));
  assert.deepEqual(new Set(taken.slice(0, 50)), new Set(DEALS[0].numbers.hard));
  assert.equal(taken[50], taken[0]);
});

test("a limit on recycles gets a deal that was proved within it, or none", () => {
  const take = (rules) => takeWinnable(DEALS, { ...RULES, ...rules }, "easy");
  assert.ok(DEALS[2].numbers.easy.includes(take({ max_recycles: 1 })));
  assert.ok(DEALS[3].numbers.easy.includes(take({ draw: 3, scoring: "vegas" })));
  assert.equal(take({ draw: 3, max_recycles: 1 }), undefined);
});

test("past 200 games, a new one is held in memory and no older one is dropped", () => {
  for (let id = 0; id <= 200; id++) records.saveGame(fresh(String(id)));
  assert.equal(Object.keys(localStorage).length, 200);
  assert.deepEqual(["0", "199", "200"].map(records.isUnsaved), [false, false, true]);
  assert.equal(records.ownGames().length, 201);
});

const [account, guest] = [
  (id) => ({ account: id, guest: null }),
  (id) => ({ account: null, guest: id }),
];
const VISITOR = guest(null);

function idsFor(owner, formerGuests) {
  records.switchOwner(owner, formerGuests);
  return records.ownGames().map(({ id }) => id);
}

test("a player's games are not the next person's", () => {
  records.saveGame(fresh("ann's", account(1)));
  records.saveGame(fresh("a guest's", guest(2)));
  const found = [account(3), guest(4), VISITOR, account(1), guest(2)].map((each) => idsFor(each));
  assert.deepEqual(found, [[], [], [], ["ann's"], ["a guest's"]]);
});

test("a guest's games follow them to an account, and then wait for it", () => {
  records.saveGame(fresh("signs up", guest(1)));
  records.saveGame(fresh("logs in", guest(2)));
  assert.deepEqual([idsFor(account(1)), idsFor(account(3), [2])], [["signs up"], ["logs in"]]);
  assert.deepEqual([idsFor(VISITOR), records.unsentGames()], [[], []]);
  assert.deepEqual(idsFor(account(3)), ["logs in"]);
});

test("a visitor's game, like a guest's from release 0.2.0, goes to the first player only", () => {
  records.saveGame(fresh("a visitor's", VISITOR));
  records.saveGame(fresh("an old one"));
  const both = ["a visitor's", "an old one"];
  assert.deepEqual(
    [VISITOR, guest(1), guest(2)].map((each) => idsFor(each)),
    [both, both, []],
  );
});

test("a game on the table stays with the player that it has passed to", async () => {
  const { move } = tab(fresh("a"));
  records.switchOwner(guest(1));
  await move(1, "D");
  records.switchOwner(account(2), [1]);
  await move(2, "D");
  records.switchOwner(account(3));
  await move(3, "D");
  assert.deepEqual([idsFor(account(3)), idsFor(account(2))], [[], ["a"]]);
});

test("the clock stops for a pause, and neither leaps nor runs back with the device's", async (t) => {
  let now = 1e12;
  t.mock.method(Date, "now", () => now);
  const { move, send } = tab(fresh("a"));
  for (const [index, change] of [0, 1000, -1e9, 1e10].entries()) {
    now += change;
    await move(index + 1, "D");
  }
  await send({ type: "pause" });
  now += 5000;
  await send({ type: "resume" });
  now += 7;
  await move(5, "D");
  const times = records.savedGameOf("a").log.map(([, ms]) => ms);
  assert.deepEqual(times, [0, 1000, 1000, 61_000, 61_007]);
});

test("a tab that has missed a move is refused, and brought up to date", async () => {
  const [first, second] = [tab(fresh("a")), tab(fresh("a"))];
  await first.move(1, "D");
  const [error, state] = await second.move(1, "R");
  assert.deepEqual([error.code, state.game.seq], ["out_of_sync", 1]);
  assert.equal(records.savedGameOf("a").isOver, false);
});

test("a tab that has missed its game being sent goes on under a new id", async () => {
  const { move } = tab(fresh("a"));
  await move(1, "D");
  records.deleteGame("a");
  await move(2, "D");
  const [{ id, log }] = records.ownGames();
  assert.deepEqual([id === "a", log.length], [false, 2]);
});

test("a full log takes only a resignation, and fits in a keepalive request", async () => {
  const { move } = tab(fresh("a", { log: Array(2000).fill(["D", 120_000_000]) }));
  assert.match((await move(2001, "D"))[0].message, /2000 moves at most/);
  assert.equal((await move(2001, "R"))[0].game.status, "lost");
  assert.ok(JSON.stringify(Array(2001).fill(["7H>3", 120_000_000])).length < 60_000);
});

test("a new deal resigns a game that was begun, and leaves nothing of an untouched one", async () => {
  const [begun, untouched] = [tab(fresh("a")), tab(fresh("b"))];
  await begun.move(1, "D");
  for (const { server } of [begun, untouched, begun]) server.end();
  const logs = records.ownGames().map(({ log }) => log.map(([move]) => move));
  assert.deepEqual(logs, [["D", "R"]]);
});
