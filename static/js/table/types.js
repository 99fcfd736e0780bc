/** @import { Actions } from "../board/pointer.js" */
/** @import { Selection } from "../board/selection.js" */
/** @import { Board } from "../board/board.js" */
/** @import { GameListener, LiveGame } from "../game/live-game.js" */
/** @import { Game } from "../game/types.js" */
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
 *
 * @typedef {object} Company The others at a shared table, and all that they change about play.
 * @property {number} decks
 * @property {string} stopQuestion In place of the one that Resign asks.
 * @property {(game: Game, listener: GameListener) => LiveGame} join
 * @property {(board: Board) => void} show Called before the player's own cards are moved.
 * @property {() => void} prompt In place of the usual prompts.
 * @property {() => void} autoplay In place of the usual automatic moves.
 * @property {() => string} inWords The shared piles, and everyone's progress.
 */
