/**
 * Records in sessionStorage that Start was pressed for the daily or the ladder. Their table starts
 * a game only if it finds this, so that no link or reload can use up an attempt. The record stays
 * with its tab, and survives a reload until the game has begun.
 */

import { navigateTo } from "../forms/requests.js";

const KEY = "klondike.start";
const LIFE_MS = 10 * 60_000;

/** @param {string} address The table's path and query. */
export function goToStart(address) {
  write({ address, until: Date.now() + LIFE_MS });
  return navigateTo(address);
}

/**
 * Whether Start was pressed for this page. It holds only for the first `day` that is checked.
 * @param {string} day
 */
export function hasStartIntent(day) {
  const intent = { day, ...read() };
  const isHere = intent.address === location.pathname + location.search;
  if (!isHere || intent.day !== day || Date.now() > intent.until) return false;
  write(intent);
  return true;
}

export const clearStartIntent = () => write({});

function read() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

/** @param {object} intent */
function write(intent) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(intent));
  } catch {
    // The table then has a Start button of its own.
  }
}
