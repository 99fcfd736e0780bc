/**
 * Carries a press of Start to the daily's or the ladder's table, which starts a clock only for that.
 * The mark stays with its tab, and outlives a reload until the game has begun.
 */

import { leaveFor } from "../forms/attempt.js";

const KEY = "klondike.start";
const LIFE_MS = 10 * 60_000;

/** @param {string} address The table's path and query. */
export function goToStart(address) {
  write({ address, until: Date.now() + LIFE_MS });
  return leaveFor(address);
}

/**
 * Whether Start was pressed for this page. A mark holds only for the day that it first met.
 * @param {string} day
 */
export function isStartMarked(day) {
  const mark = { day, ...read() };
  const isHere = mark.address === location.pathname + location.search;
  if (!isHere || mark.day !== day || Date.now() > mark.until) return false;
  write(mark);
  return true;
}

export const clearStartMark = () => write({});

function read() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

/** @param {object} mark */
function write(mark) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(mark));
  } catch {
    // The table then has a Start button of its own.
  }
}
