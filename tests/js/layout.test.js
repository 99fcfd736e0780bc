import assert from "node:assert/strict";
import { test } from "node:test";
import { Layout, overlap } from "../../static/js/board/layout.js";
import { PILES } from "../../static/js/game/piles.js";

const USUAL = { leftHanded: false, largeFaces: false, stockLow: false };
const SIZES = [
  [320, 480],
  [390, 740],
  [640, 310],
  [820, 1100],
  [1440, 820],
  [3840, 2000],
];

const cards = (down, up) => Array.from({ length: down + up }, (_, i) => ({ up: i >= down }));

for (const [width, height] of SIZES) {
  for (const [leftHanded, stockLow] of [
    [false, false],
    [true, false],
    [false, true],
    [true, true],
  ]) {
    const layout = new Layout(width, height, { ...USUAL, leftHanded, stockLow });
    const name = `${width}×${height}${leftHanded ? ", left-handed" : ""}${stockLow ? ", stock low" : ""}`;

    test(`${name}: the fullest piles stay on the table and clear of each other`, () => {
      const boxes = PILES.flatMap((pile) =>
        layout.spread(pile, cards(6, 13), 3).map((corner) => ({ pile, ...layout.cardAt(corner) })),
      );
      for (const box of boxes) {
        assert.ok(box.x >= 0 && box.x + box.width <= width, box.pile);
        assert.ok(box.y >= 0 && box.y + box.height <= height, box.pile);
        const touched = boxes.find((other) => other.pile !== box.pile && overlap(box, other));
        assert.equal(touched, undefined, box.pile);
      }
    });

    test(`${name}: each suit has room for a shared pile a deck, clear of the other piles`, () => {
      for (const decks of [2, 3, 4]) {
        const shared = new Layout(width, height, { ...USUAL, leftHanded, stockLow, decks });
        const { pileWidth, pileHeight, ...suit } = shared.foundation;
        const room = Math.floor(suit.width / pileWidth) * Math.floor(suit.height / pileHeight);
        assert.ok(room >= decks && pileWidth >= 19);
        const boxes = PILES.map((pile) => shared.slotBox(pile));
        for (const box of boxes) {
          assert.ok(box.x >= 0 && box.x + box.width <= width && box.y + box.height <= height);
          assert.equal(boxes.filter((other) => overlap(box, other)).length, 1);
        }
      }
    });

    test(`${name}: the stock is on the chosen side, and the columns keep their order`, () => {
      assert.equal(layout.slots.stock.x > layout.slots.C.x, leftHanded);
      assert.equal(layout.slots.stock.y > height / 2, stockLow);
      assert.ok(layout.slots[1].x < layout.slots[7].x);
    });
  }
}

test("a long column tightens its backs before its faces", () => {
  const layout = new Layout(1440, 820, USUAL);
  const steps = (up) => {
    const ys = layout.spread("7", cards(6, up), 1).map(({ y }) => Math.round(y));
    return { back: ys[1] - ys[0], face: ys[7] - ys[6] };
  };
  assert.ok(steps(13).back < steps(2).back);
  assert.ok(Math.abs(steps(13).face - steps(2).face) <= 1);
});

test("a tall phone spreads its columns, and a low stock costs the longest nothing", () => {
  const step = (height, stockLow, up) => {
    const layout = new Layout(390, height, { ...USUAL, stockLow });
    const [a, b] = layout.spread("1", cards(6, up), 1).slice(-2);
    return Math.round(b.y - a.y);
  };
  assert.ok(step(700, false, 4) > 1.5 * step(385, false, 4));
  for (const height of [410, 520]) assert.equal(step(height, true, 13), step(height, false, 13));
});

test("a low table on an upright phone keeps the top row, for the larger cards", () => {
  assert.equal(new Layout(390, 280, USUAL).sideways, false);
  assert.equal(new Layout(390, 200, USUAL).sideways, true);
  assert.equal(new Layout(454, 345, USUAL).sideways, true);
});

test("only the top of the waste is fanned", () => {
  const layout = new Layout(1440, 820, USUAL);
  const places = (fan) => new Set(layout.spread("waste", cards(0, 9), fan).map(({ x }) => x)).size;
  assert.deepEqual([places(1), places(3)], [1, 3]);
});

test("small cards get large faces, and any cards do on request", () => {
  assert.equal(new Layout(390, 740, USUAL).large, true);
  assert.equal(new Layout(1440, 820, USUAL).large, false);
  assert.equal(new Layout(1440, 820, { ...USUAL, largeFaces: true }).large, true);
});

test("a column takes a drop anywhere in its lane, and a foundation only on its slot", () => {
  const layout = new Layout(1440, 820, USUAL);
  assert.equal(layout.dropZone("1").height, layout.bottom - layout.slots[1].y);
  assert.deepEqual(layout.dropZone("C"), layout.cardAt(layout.slots.C));
});

test("overlap is the shared area", () => {
  const box = (x, y) => ({ x, y, width: 10, height: 10 });
  assert.equal(overlap(box(0, 0), box(5, 8)), 10);
  assert.equal(overlap(box(0, 0), box(20, 20)), 0);
});
