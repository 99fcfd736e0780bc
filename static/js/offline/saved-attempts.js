/**
 * The attempts at puzzles that the server has yet to acknowledge, in the order that they were made.
 * Each has its owner's id, and a key by which the server knows a repeat.
 */

/** @import { Owner } from "./owner.js" */
import { load, save } from "../lib/storage.js";
import { currentOwner, isAnotherGuests, isOwn, passesTo } from "./owner.js";

const KEY = "klondike.puzzle-attempts";
const MOST_ATTEMPTS = 500;
const OTHERS_KEPT_MS = 30 * 86_400_000; // or a player who never comes back would use up the room

/**
 * @typedef {object} SavedAttempt
 * @property {string} key
 * @property {number | null} account With `guest`, its Owner.
 * @property {number | null} [guest]
 * @property {string} puzzle Its id.
 * @property {string[]} moves
 * @property {number} playedAt By the device's clock.
 */

/** @returns {SavedAttempt[]} */
function allAttempts() {
  /** @type {{attempts?: SavedAttempt[]}} */
  const { attempts = [] } = load(KEY);
  return attempts.filter((each) => isOwn(each) || Date.now() - each.playedAt < OTHERS_KEPT_MS);
}

/** @type {Set<string>} The keys of those that this page is posting itself, for their answers. */
export const beingPosted = new Set();

export const attemptsToSend = () =>
  allAttempts().filter((each) => isOwn(each) && !beingPosted.has(each.key));

export const hasAnotherGuestsAttempts = () => allAttempts().some(isAnotherGuests);

/**
 * @param {string} key @param {string} puzzle @param {string[]} moves
 * @returns {boolean} Whether there was room for it.
 */
export function saveAttempt(key, puzzle, moves) {
  const attempt = { key, puzzle, moves, ...currentOwner(), playedAt: Date.now() };
  const attempts = [...allAttempts().filter((each) => each.key !== key), attempt];
  return attempts.length <= MOST_ATTEMPTS && save(KEY, { attempts });
}

/** @param {string} key */
export const deleteAttempt = (key) =>
  save(KEY, { attempts: allAttempts().filter((each) => each.key !== key) });

/** @param {Owner} owner @param {number[]} formerGuests */
export function handOverAttempts(owner, formerGuests) {
  const attempts = allAttempts();
  const passing = attempts.filter((each) => passesTo(each, owner, formerGuests));
  for (const attempt of passing) Object.assign(attempt, owner);
  if (passing.length > 0) save(KEY, { attempts });
}
