/** How requests and sockets wait for a busy server, on a clock that the tests move. */

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { poll, post } from "../../static/js/net/api.js";
import { Socket } from "../../static/js/net/socket.js";

let now, timers, opened, sent, answers, events;
let paths = 0;
const notice = { textContent: "", replaceChildren: () => (notice.textContent = "") };
const settle = () => new Promise(setImmediate);

async function pass(ms) {
  const end = now + ms;
  for (;;) {
    await settle();
    const [next] = [...timers].sort((a, b) => a.at - b.at);
    if (!next || next.at > end) break;
    timers.delete(next);
    now = next.at;
    next.act();
  }
  now = end;
}

beforeEach((t) => {
  [now, timers, opened, sent, answers, events] = [0, new Set(), [], [], [], new EventTarget()];
  t.mock.method(Date, "now", () => now);
  t.mock.method(performance, "now", () => now);
  t.mock.method(Math, "random", () => 0.5);
  t.mock.method(globalThis, "clearTimeout", (timer) => timers.delete(timer));
  t.mock.method(globalThis, "setTimeout", (act, ms) => {
    const timer = { act, at: now + ms };
    timers.add(timer);
    return timer;
  });
  const addEventListener = events.addEventListener.bind(events);
  Object.assign(globalThis, {
    addEventListener,
    location: { origin: "http://site" },
    document: {
      addEventListener,
      cookie: "",
      body: { append() {} },
      getElementById: () => notice,
      querySelectorAll: () => [],
    },
    MutationObserver: class {
      observe() {}
    },
    WebSocket: class {
      constructor() {
        opened.push(Object.assign(this, { at: now }));
      }
      close() {}
    },
    async fetch() {
      sent.push(now);
      const [status, headers] = answers.length > 1 ? answers.shift() : answers[0];
      const json = async () => ({ code: "unavailable", message: "Busy." });
      return { ok: status === 200, status, headers: new Map(headers), json };
    },
  });
});

const BUSY = [503, [["Retry-After", "4"]]];

test("a refused request waits with jitter, says so, and takes in a second tap", async () => {
  answers = [BUSY, BUSY, [200]];
  const first = post("games/");
  await pass(1000);
  assert.match(notice.textContent, /busy/);
  const second = post("games/");
  await pass(20_000);
  assert.equal(await first, await second);
  assert.deepEqual([sent, notice.textContent], [[0, 6000, 12_000], ""]);
});

test("it gives up after two minutes", async () => {
  answers = [BUSY];
  const refused = assert.rejects(post("games/"), { message: "Busy." });
  await pass(200_000);
  await refused;
  assert.deepEqual([sent.at(-1), notice.textContent], [120_000, ""]);
});

for (const [name, request, answer] of [
  ["a 503 with no Retry-After", post, [503]],
  ["a 429", post, [429, BUSY[1]]],
  ["a poll", poll, BUSY],
]) {
  test(`${name} is not repeated`, async () => {
    answers = [answer];
    await assert.rejects(request("games/"));
    assert.equal(sent.length, 1);
  });
}

function connect(path = `/${paths++}/`) {
  const drops = [];
  return { drops, socket: new Socket(path, { frame() {}, dropped: (busy) => drops.push(busy) }) };
}
const hear = (frame) => opened.at(-1).onmessage({ data: JSON.stringify(frame) });
const drop = (code) => opened.at(-1).onclose({ code });
const times = () => opened.map(({ at }) => at);

test("nothing cuts short the wait that a server has asked of a socket", async () => {
  const { drops, socket } = connect("/busy/");
  hear({ type: "error", code: "unavailable", retry_after: 4 });
  drop(4503);
  events.dispatchEvent(new Event("online"));
  events.dispatchEvent(new Event("visibilitychange"));
  await pass(1000);
  socket.close();
  connect("/busy/");
  await pass(6000);
  assert.deepEqual([times(), drops], [[0, 6000], [true]]);
});

test("a restart spreads the first reconnect over seconds", async () => {
  const { drops } = connect();
  drop(4503);
  await pass(5000);
  assert.deepEqual([times(), drops], [[0, 2500], [false]]);
});

test("only an ack or a lasting connection resets the back-off", async () => {
  connect();
  async function waitAfter(type, ms = 0) {
    hear({ type });
    await pass(ms);
    const droppedAt = now;
    drop(1006);
    await pass(4000);
    return opened.at(-1).at - droppedAt;
  }
  const waits = [];
  for (const step of [["state"], ["state"], ["state"], ["ack"], ["state"], ["state", 5000]]) {
    waits.push(await waitAfter(...step));
  }
  assert.deepEqual(waits, [225, 450, 900, 225, 450, 225]);
});
