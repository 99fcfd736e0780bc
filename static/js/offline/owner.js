/** The player that the server last reported for this browser. What is played offline is theirs. */

import { load, save } from "../lib/storage.js";

const KEY = "klondike.offline-account";

/**
 * With neither id it is a visitor, whom the server does not know yet.
 * @typedef {object} Owner
 * @property {number | null} account
 * @property {number | null} [guest] Release 0.2.0 did not store it.
 */

/** @type {Record<string, any> | undefined} Held here if localStorage is full or blocked. */
let unsaved;

/** @returns {Owner} */
export function currentOwner() {
  const { id = null, guest = null } = unsaved ?? load(KEY);
  return { account: id, guest };
}

/** @param {Owner} owner */
export function saveOwner({ account, guest }) {
  const value = { id: account, guest };
  unsaved = save(KEY, value) ? undefined : value;
}

/** A guest who signs up keeps their id. @param {Owner} owner */
export const idOf = ({ account, guest }) => account ?? guest ?? null;

/** Whether it belongs to whoever is using the browser, or to nobody yet. @param {Owner} record */
export const isOwn = (record) => [null, idOf(currentOwner())].includes(idOf(record));

/**
 * Whether a record is to change hands. A player takes over what they played as a visitor or as a
 * guest, and nothing else.
 * @param {Owner} record @param {Owner} owner
 * @param {number[]} formerGuests Their earlier guest ids, from the server.
 */
export function passesTo(record, owner, formerGuests) {
  const earlierIds = [null, owner.account, ...formerGuests];
  const wasTheirs = record.account === null && earlierIds.includes(idOf(record));
  const isUpToDate = owner.account === null && idOf(record) === idOf(owner);
  return wasTheirs && !isUpToDate;
}

/** Unlike an account, a guest cannot log in again to send theirs. @param {Owner} record */
export const isAnotherGuests = (record) => record.account === null && !isOwn(record);
