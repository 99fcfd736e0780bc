import assert from "node:assert/strict";
import { test } from "node:test";

import { tierNews } from "../../static/js/ladder/tier-news.js";

const tiers = [
  { name: "Low", lowest: 0 },
  { name: "Middle", lowest: 800 },
  { name: "High", lowest: 950 },
];
const after = (games, rating, change) =>
  tierNews({ rating, games, games_to_go: Math.max(0, 15 - games), tiers }, change).join(" | ");

test("a provisional rating is only on course for a tier, even as it crosses one", () => {
  assert.equal(after(14, 810, 30), "On course for: Middle | Provisional for 1 more game.");
});

test("the game that settles a rating gives its first tier", () => {
  assert.equal(after(15, 949, -20), "Your first tier: Middle | 1 point to reach High.");
});

test("a change of tier is news, and staying in one is not", () => {
  assert.equal(after(20, 950, 10), "Up a tier: High | There is no higher tier.");
  assert.equal(after(20, 799, -1), "Down a tier: Low | 1 point to reach Middle.");
  assert.equal(after(20, 810, 10), "Middle | 140 points to reach High.");
});
