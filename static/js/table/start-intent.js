/**
 * Records in sessionStorage that Start was pressed for the daily or the ladder. Their table starts
 * a game only if it finds this, so that no link or reload can use up an attempt. The record stays
 * with its tab, and survives a reload until the game has begun.
 */

import { navigateTo } from "../forms/requests.js";
import { arrivalType } from "../lib/arrival.js";
import { load, save } from "../lib/storage.js";

const KEY = "klondike.start";
const LIFE_MS = 10 * 60_000;

/** @param {string} address The table's path and query. */
export function goToStart(address) {
  write({ address, until: Date.now() + LIFE_MS });
  return navigateTo(address);
}

/** Whether Start led here, and not Back or a link. It holds only for the first `day` checked. */
export function wasStartPressed(day = "") {
  if (arrivalType() === "back_forward") return false;
  const { address, until, day: firstDay = day } = load(KEY, "sessionStorage");
  const isHere = address === location.pathname + location.search;
  if (!isHere || firstDay !== day || Date.now() > until) return false;
  write({ day, address, until });
  return true;
}

export const clearStartIntent = () => write({});

/** If it cannot be kept, the table has a Start button of its own. @param {object} intent */
const write = (intent) => save(KEY, intent, "sessionStorage");
