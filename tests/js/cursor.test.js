import assert from "node:assert/strict";
import { test } from "node:test";
import { Cursor } from "../../static/js/table/cursor.js";
import { arranged } from "./positions.js";

const position = arranged({ 1: "2C | 8S 7H", 7: "KD", waste: "5D" });

/** The card, or else the pile, that each arrow reaches from the stock. */
function walk(arrows, mirrored = false) {
  const cursor = new Cursor();
  const stops = arrows.split(" ").map((arrow) => {
    cursor.move(`Arrow${arrow}`, position, mirrored);
    return cursor.card(position) ?? cursor.pile;
  });
  return stops.join(" ");
}

test("left and right wrap round each row", () => {
  assert.equal(walk("Right Right Left Left Left"), "5D C 5D stock S");
  assert.equal(walk("Down Left Right Right"), "7H KD 7H 2");
});

test("up climbs a run, and skips the face-down cards to reach the top row", () => {
  assert.equal(walk("Down Up Down Down Up Up Up"), "7H 8S 7H 7H 8S stock stock");
});

test("the top row is mirrored for the left hand", () => {
  assert.equal(walk("Down Up Left", true), "KD stock 5D");
});
