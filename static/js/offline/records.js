/** The offline games in this browser, each under a key of its own until the server has it. */

/** @import { Card, Rules } from "../game/types.js" */
import { load, save } from "../site/storage.js";

const PREFIX = "klondike.offline-game.";
const ACCOUNT_KEY = "klondike.offline-account";
const MOST_GAMES = 200;

/**
 * @typedef {object} GameRecord
 * @property {string} id
 * @property {number | null} account Whose it is. A guest's goes to whoever is logged in next.
 * @property {number} number
 * @property {Card[]} deck
 * @property {Rules} rules
 * @property {[move: string, ms: number][]} log
 * @property {number} playedAt By the device's clock.
 * @property {boolean} isOver
 */

/** @type {Map<string, GameRecord>} Those that storage would not take. They last as this page does. */
const unsaved = new Map();

/** @returns {number | null} The account that was logged in when a page last came from the server. */
export const lastAccount = () => load(ACCOUNT_KEY).id ?? null;

/** @param {number | null} id */
export const noteAccount = (id) => save(ACCOUNT_KEY, { id });

/** @param {string} id @returns {GameRecord | undefined} */
export function recordOf(id) {
  const record = unsaved.get(id) ?? load(PREFIX + id);
  return record.id === id ? /** @type {GameRecord} */ (record) : undefined;
}

const allRecords = () =>
  [...new Set([...savedIds(), ...unsaved.keys()])].flatMap((id) => recordOf(id) ?? []);

/** Those of whoever is using the browser, the earliest first. */
export function ownRecords() {
  const own = allRecords().filter(({ account }) => account === null || account === lastAccount());
  return own.sort((a, b) => a.playedAt - b.playedAt);
}

/** Whether an account has been logged out with games unsent. */
export const awaitsLogin = () =>
  lastAccount() === null && allRecords().some(({ account }) => account !== null);

export const hasEndedGames = () => ownRecords().some(({ isOver }) => isOver);

export const recordUnderWay = () => ownRecords().findLast((each) => !each.isOver && each.log[0]);

/** @param {string} id */
export const isUnsaved = (id) => unsaved.has(id);

/** No game is ever dropped from storage to make room. @param {GameRecord} record */
export function keep(record) {
  const hasRoom = savedIds().filter((id) => id !== record.id).length < MOST_GAMES;
  unsaved.delete(record.id);
  if (!hasRoom || !save(PREFIX + record.id, record)) unsaved.set(record.id, record);
  for (const id of [...unsaved.keys()].slice(0, -MOST_GAMES)) unsaved.delete(id);
}

/** @param {string} id */
export function forget(id) {
  unsaved.delete(id);
  if (savedIds().includes(id)) localStorage.removeItem(PREFIX + id);
}

/** Reports other tabs' moves. @param {(record: GameRecord) => void} watcher @param {AbortSignal} signal */
export function watchRecords(watcher, signal) {
  /** @param {StorageEvent} event */
  function report({ key, newValue }) {
    if (!key?.startsWith(PREFIX) || !newValue) return;
    // By now the game may have moved on, or have been sent and forgotten.
    const written = JSON.parse(newValue);
    const latest = written.isOver ? written : recordOf(written.id);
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
