import assert from "node:assert/strict";
import { test } from "node:test";
import { findRoom } from "../../static/js/board/free-space.js";
import { Layout, overlap } from "../../static/js/board/layout.js";
import { COLUMNS } from "../../static/js/game/piles.js";

/** Like text, it grows taller as it narrows. */
function measure(widest) {
  const width = Math.min(widest, 420);
  return { width, height: 42_000 / width };
}

test("with nothing in the way, a message is at the bottom, in the middle", () => {
  const { x, y } = findRoom({ x: 0, y: 0, width: 1000, height: 600 }, [[]], measure);
  assert.deepEqual([x, y], [290, 500]);
});

test("a message stays on the table and off the stock and any two cards", () => {
  for (const [width, height] of [
    [320, 400],
    [375, 410],
    [780, 310],
    [500, 290],
  ]) {
    for (const stockLow of [false, true]) {
      const layout = new Layout(width, height, { stockLow });
      const area = { x: 0, y: 0, width, height };
      const cards = COLUMNS.flatMap((pile) =>
        [0.1, 0.5].map((depth) => {
          const { x, y } = layout.slots[pile];
          return layout.cardAt({ x, y: y + depth * height });
        }),
      );
      for (const pair of cards.flatMap((a, i) => cards.slice(i).map((b) => [a, b]))) {
        const named = [layout.cardAt(layout.slots.stock), ...pair];
        const place = findRoom(area, [[...named, ...cards], named], measure);
        assert.ok(pair.every((box) => overlap(box, place) < 0.01));
        assert.ok(overlap(named[0], place) < 0.01);
        assert.ok(overlap(area, place) > place.width * place.height - 0.01);
      }
    }
  }
});
