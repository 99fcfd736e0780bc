/**
 * Chooses puzzles with no server. This browser remembers which it has shown, and a level: a
 * little under the rating that the server last gave, and moved a step by each offline result since.
 */

import { load, save } from "../lib/storage.js";

const KEY = "klondike.puzzles-seen";
const MOST_SEEN = 5000;
const FIRST_LEVEL = 750;
const LEAD = 125; // of a rating over its level, as in games/puzzles/rules/choice.py
const [STEP_UP, STEP_DOWN] = [25, 50]; // so it settles where two in three are solved

/** @typedef {{level: number, seen: string[]}} Memory `seen` has the latest last. */
/** @typedef {{id: string, rating: number, themes: string[]}} Candidate */

/** @type {Memory | undefined} Held here if localStorage is full or blocked. */
let unsaved;

/** @returns {Memory} */
const recall = () => unsaved ?? { level: FIRST_LEVEL, seen: [], ...load(KEY) };

/** @param {Partial<Memory>} change */
function remember(change) {
  const memory = { ...recall(), ...change };
  unsaved = save(KEY, memory) ? undefined : memory;
}

/** @param {number} level */
const setLevel = (level) => remember({ level });

/** @param {number} rating */
export const followRating = (rating) => setLevel(rating - LEAD);

/** @param {string} id */
export const markSeen = (id) =>
  remember({ seen: [...recall().seen.filter((each) => each !== id), id].slice(-MOST_SEEN) });

/**
 * Solving a far easier puzzle says nothing of the level, and nor does missing a far harder one.
 * @param {{id: string, rating: number}} puzzle @param {boolean} solved
 */
export function noteOfflineResult({ id, rating }, solved) {
  markSeen(id);
  const { level } = recall();
  if (solved) setLevel(Math.max(level, Math.min(level, rating) + STEP_UP));
  else setLevel(Math.min(level, Math.max(level, rating) - STEP_DOWN));
}

/**
 * The unseen one nearest the level, or else the one seen longest ago. So a reload finds the same.
 * @template {Candidate} Puzzle
 * @param {Puzzle[]} puzzles @param {string | null} theme @returns {Puzzle | undefined}
 */
export function choosePuzzle(puzzles, theme) {
  const { level, seen } = recall();
  const order = new Map(seen.map((id, index) => [id, index]));
  /** @param {Puzzle} puzzle */
  const seenAt = ({ id }) => order.get(id) ?? -1;
  /** @param {Puzzle} puzzle */
  const distance = ({ rating }) => Math.abs(rating - level);
  return puzzles
    .filter(({ themes }) => theme === null || themes.includes(theme))
    .sort((a, b) => seenAt(a) - seenAt(b) || distance(a) - distance(b))[0];
}
