/** The offline games in this browser, each under a key of its own until the server has it. */

/** @import { Card, Rules } from "../game/types.js" */
/** @import { Owner } from "./owner.js" */
import { load, save } from "../lib/storage.js";
import { currentOwner, idOf, saveOwner } from "./owner.js";

const PREFIX = "klondike.offline-game.";
const MOST_GAMES = 200;

/**
 * @typedef {object} GameRecord
 * @property {string} id
 * @property {number | null} account Whose it is, with `guest`, as in an Owner.
 * @property {number | null} [guest]
 * @property {number} number
 * @property {Card[]} deck
 * @property {Rules} rules
 * @property {[move: string, ms: number][]} log
 * @property {number} playedAt By the device's clock.
 * @property {boolean} isOver
 * @property {string} [refusal] Why the server would not store it. It is not sent again unasked.
 */

/** @type {Map<string, GameRecord>} Those that storage would not take. They last as this page does. */
const unsaved = new Map();

/** @param {string} id @returns {GameRecord | undefined} */
export function recordOf(id) {
  const record = unsaved.get(id) ?? load(PREFIX + id);
  return record.id === id ? /** @type {GameRecord} */ (record) : undefined;
}

/** The earliest first. */
const allRecords = () =>
  [...new Set([...savedIds(), ...unsaved.keys()])]
    .flatMap((id) => recordOf(id) ?? [])
    .sort((a, b) => a.playedAt - b.playedAt);

/**
 * Notes who is using the browser now. They take over the games that they played as a visitor or as
 * a guest, and no others.
 * @param {Owner} owner @param {number[]} formerGuests The ids that they had before, by the server.
 */
export function switchOwner(owner, formerGuests = []) {
  saveOwner(owner);
  const earlierIds = [null, owner.account, ...formerGuests];
  for (const record of allRecords()) {
    const wasTheirs = record.account === null && earlierIds.includes(idOf(record));
    const isUpToDate = owner.account === null && idOf(record) === idOf(owner);
    if (wasTheirs && !isUpToDate) keep({ ...record, ...owner });
  }
}

/** Whether it belongs to whoever is using the browser, or to nobody yet. @param {GameRecord} record */
export const isOwn = (record) => [null, idOf(currentOwner())].includes(idOf(record));

export const ownRecords = () => allRecords().filter(isOwn);

/** Whether an account has been logged out with games unsent. */
export const awaitsLogin = () =>
  currentOwner().account === null && allRecords().some(({ account }) => account !== null);

export const recordsToSend = () => ownRecords().filter(({ isOver, refusal }) => isOver && !refusal);

export const refusedRecords = () => ownRecords().filter(({ refusal }) => refusal);

/** Unlike an account, a guest cannot log in again to send theirs. @param {GameRecord} record */
const isAnotherGuests = (record) => record.account === null && !isOwn(record);

export const hasAnotherGuestsGames = () => allRecords().some(isAnotherGuests);

/** Those that may be saved as a file, or discarded. */
export const unsentRecords = () =>
  allRecords().filter((record) => (isOwn(record) && record.isOver) || isAnotherGuests(record));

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
