/** @import { OpenBoard } from "../exercise/setup.js" */
/** @import { Step } from "../exercise/walkthrough.js" */
/** @import { Rules } from "../game/types.js" */

/**
 * What source.js gives the puzzle page. docs/api.md describes the server's fields.
 *
 * @typedef {object} Puzzle
 * @property {string} id
 * @property {"turn" | "win"} goal
 * @property {number | null} card_moves
 * @property {number} rating
 * @property {Rules} rules
 * @property {OpenBoard} board
 * @property {"next" | "streak" | "retry" | "daily" | "shared"} way How the player came to it.
 * @property {string | null} theme The one that they asked for.
 * @property {boolean} [rated]
 * @property {boolean | null} [solved] Of a daily, by this player.
 * @property {{length: number, best: number}} [streak]
 * @property {number} [left] How many retries are due.
 * @property {string[]} [themes] Only if it was dealt offline.
 * @property {string} [note] A quiet line for the player.
 *
 * @typedef {object} Attempt
 * @property {string[]} moves
 * @property {string} key
 * @property {boolean} solved As the page judged it.
 *
 * @typedef {object} Answer Without the server, it may have only a note.
 * @property {Step[]} [steps]
 * @property {string[]} [themes]
 * @property {boolean} [rated]
 * @property {number} [rating]
 * @property {number} [change]
 * @property {boolean} [provisional]
 * @property {number} [puzzle_rating]
 * @property {{length: number, best: number, over: boolean} | null} [streak]
 * @property {boolean} [isWaiting] For a signal, so the server's own answer is yet to come.
 * @property {string} [note]
 */
