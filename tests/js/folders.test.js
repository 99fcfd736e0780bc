/** The order of the folders in static/js/, which keeps them free of cycles. */

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";

/** A folder imports only from the rows below its own. Type-only and dynamic imports count too. */
const ROWS = [
  ["shell", "overview"],
  ["events", "clubs", "solo", "puzzles"],
  ["races", "ladder", "daily", "coach", "offline"],
  ["social", "rankings"],
  ["exercise", "double"],
  ["table"],
  ["watch"],
  ["board", "sheet", "replay", "engine"],
  ["game"],
  ["settings", "forms"],
  ["net"],
  ["lib"],
];

const ROOT = new URL("../../static/js/", import.meta.url);
const folderOf = (path) => path.split("/")[0];
const rowOf = (path) => ROWS.findIndex((row) => row.includes(folderOf(path)));

test("every folder has a row", () => {
  assert.deepEqual(readdirSync(ROOT).sort(), ROWS.flat().sort());
});

test("a folder imports only from the rows below it", () => {
  const files = readdirSync(ROOT, { recursive: true }).filter((path) => path.endsWith(".js"));
  const imports = files.flatMap((file) =>
    [...readFileSync(new URL(file, ROOT), "utf8").matchAll(/"(\.[^"]+\.js)"/g)].map(([, path]) => [
      file,
      posix.join(posix.dirname(file), path),
    ]),
  );
  const across = imports.filter(([from, to]) => folderOf(from) !== folderOf(to));
  assert.ok(across.length > 0);
  assert.deepEqual(
    across.filter(([from, to]) => rowOf(to) <= rowOf(from)),
    [],
  );
});
