/** The player that the server last reported for this browser. New offline games are theirs. */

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
