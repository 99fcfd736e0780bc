/** @import { Actions } from "../board/pointer.js" */
/** @import { Selection } from "../board/selection.js" */
/** @import { Position } from "../game/position.js" */
/** @import { Cursor } from "./cursor.js" */

/**
 * @typedef {object} Surface What the keyboard and the sheet play on: a game's table, or an exercise's.
 * @property {Position | undefined} position
 * @property {boolean} isInUse
 * @property {Actions} actions
 * @property {Cursor} cursor
 * @property {Selection} selection
 * @property {(key: string) => (() => void) | undefined} keyAction What a key does just now.
 * @property {(move: string) => boolean} play
 * @property {() => boolean} undo
 * @property {() => void} refresh
 * @property {(takeFocus: boolean) => void} showCursor
 */
