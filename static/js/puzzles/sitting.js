/**
 * One player's time with one puzzle. It is kept in the history's entry, so that a reload or Back
 * finds the puzzle as it was left, with any attempt that the server has yet to answer.
 */

/** @import { Answer, Attempt, Puzzle } from "./types.js" */

/**
 * @typedef {object} Sitting
 * @property {Puzzle} puzzle
 * @property {string[]} moves Those on the table.
 * @property {Attempt} [attempt] The first try, which is the only one that is reported.
 * @property {boolean} [isMissed] Whether that try failed.
 * @property {boolean} [isOver] Whether it has been solved, or its solution shown.
 * @property {Answer} [answer]
 */

/** Empty for a visitor, and undefined on the page that is kept for offline play. */
const playerId = () => document.body.dataset.playerId;

/** @param {Sitting} sitting */
export const keepSitting = (sitting) => history.replaceState({ sitting, player: playerId() }, "");

/** Not if someone else has logged in since. @returns {Sitting | undefined} */
export function keptSitting() {
  const { sitting, player } = history.state ?? {};
  return !player || player === (playerId() ?? player) ? sitting : undefined;
}

/** `crypto.randomUUID` needs HTTPS. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
