import assert from "node:assert/strict";
import { test } from "node:test";
import { layOut } from "../../static/js/overview/wall-layout.js";

test("a few rows are large, in one column", () => {
  assert.deepEqual(layOut(4, 50, 26), { pages: 1, perPage: 4, columns: 1, rows: 4, scale: 1.9 });
});

test("41 rows take two even pages instead of smaller type", () => {
  const { pages, perPage, columns } = layOut(41, 50, 26);
  assert.deepEqual([pages, perPage, columns], [2, 21, 2]);
});

test("a wall that scrolls is one plain list", () => {
  const { pages, columns, scale } = layOut(41, 50, Infinity);
  assert.deepEqual([pages, columns, scale], [1, 1, 1]);
});

test("any number of rows has a place on some page, at the smallest size or more", () => {
  for (const [width, height] of [
    [50, 26],
    [64, 14],
    [18, 1],
    [20, Infinity],
  ]) {
    for (let count = 0; count <= 50; count++) {
      const { pages, perPage, columns, rows, scale } = layOut(count, width, height);
      assert.ok(scale >= 1 && columns * rows >= perPage && pages * perPage >= count);
      assert.ok((pages - 1) * perPage < Math.max(count, 1), "the last page is empty");
      assert.ok(rows === 1 || rows * scale * 2 <= height, "the rows overlap");
    }
  }
});
