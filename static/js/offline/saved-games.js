/**
 * The offline games in this browser. Each is one localStorage key, with its owner's id, until the
 * server has stored it or its player discards it.
 */

/** @import { Card, Rules } from "../game/types.js" */
/** @import { Owner } from "./owner.js" */
import { load, save } from "../lib/storage.js";
import { currentOwner, isAnotherGuests, isOwn, passesTo, saveOwner } from "./owner.js";
import { handOverAttempts } from "./saved-attempts.js";

const PREFIX = "klondike.offline-game.";
const MOST_GAMES = 200;

/**
 * @typedef {object} SavedGame
 * @property {string} id
 * @property {number | null} account With `guest`, its Owner.
 * @property {number | null} [guest]
 * @property {number} number
 * @property {Card[]} deck
 * @property {Rules} rules
 * @property {[move: string, ms: number][]} log
 * @property {number} playedAt By the device's clock.
 * @property {boolean} isOver
 * @property {string} [refusal] Why the server would not store it. Only the player can resend it.
 */

/** @type {Map<string, SavedGame>} Games that did not fit in storage. They are lost with the page. */
const unsaved = new Map();

/** @param {string} id @returns {SavedGame | undefined} */
export function savedGameOf(id) {
  const record = unsaved.get(id) ?? load(PREFIX + id);
  return record.id === id ? /** @type {SavedGame} */ (record) : undefined;
}

/** The earliest first. */
const allGames = () =>
  [...new Set([...savedIds(), ...unsaved.keys()])]
    .flatMap((id) => savedGameOf(id) ?? [])
    .sort((a, b) => a.playedAt - b.playedAt);

/**
 * Saves who is using the browser now. They take over the games and puzzles that they played as a
 * visitor or as a guest.
 * @param {Owner} owner @param {number[]} formerGuests Their earlier guest ids, from the server.
 */
export function switchOwner(owner, formerGuests = []) {
  saveOwner(owner);
  for (const record of allGames())
    if (passesTo(record, owner, formerGuests)) saveGame({ ...record, ...owner });
  handOverAttempts(owner, formerGuests);
}

export const ownGames = () => allGames().filter(isOwn);

/** Whether an account has been logged out with games unsent. */
export const awaitsLogin = () =>
  currentOwner().account === null && allGames().some(({ account }) => account !== null);

export const gamesToSend = () => ownGames().filter(({ isOver, refusal }) => isOver && !refusal);

export const refusedGames = () => ownGames().filter(({ refusal }) => refusal);

export const hasAnotherGuestsGames = () => allGames().some(isAnotherGuests);

/** Those that may be saved as a file, or discarded. */
export const unsentGames = () =>
  allGames().filter((record) => (isOwn(record) && record.isOver) || isAnotherGuests(record));

export const gameInProgress = () => ownGames().findLast((each) => !each.isOver && each.log[0]);

/** @param {string} id */
export const isUnsaved = (id) => unsaved.has(id);

/** No game is ever dropped from storage to make room. @param {SavedGame} record */
export function saveGame(record) {
  const hasRoom = savedIds().filter((id) => id !== record.id).length < MOST_GAMES;
  unsaved.delete(record.id);
  if (!hasRoom || !save(PREFIX + record.id, record)) unsaved.set(record.id, record);
  for (const id of [...unsaved.keys()].slice(0, -MOST_GAMES)) unsaved.delete(id);
}

/** @param {string} id */
export function deleteGame(id) {
  unsaved.delete(id);
  if (savedIds().includes(id)) localStorage.removeItem(PREFIX + id);
}

/** Reports other tabs' moves. @param {(record: SavedGame) => void} watcher @param {AbortSignal} signal */
export function watchSavedGames(watcher, signal) {
  /** @param {StorageEvent} event */
  function report({ key, newValue }) {
    if (!key?.startsWith(PREFIX) || !newValue) return;
    // By now the game may have moved on, or have been sent and deleted.
    const written = JSON.parse(newValue);
    const latest = written.isOver ? written : savedGameOf(written.id);
    if (latest) watcher(latest);
  }
  addEventListener("storage", report, { signal });
}

function savedIds() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
