/** Saves unconfirmed moves in localStorage, so that they are resent after a reload. */

/** @import { Game } from "./types.js" */
/** @import { MoveRequest } from "./live-game.js" */
import { load, save } from "../lib/storage.js";
import { Position, rulesOf } from "./position.js";

const KEY = "klondike.unconfirmed";
const MOST_GAMES = 5;

/** @typedef {{game: Game, confirmed: Position, moves: MoveRequest[]}} Unconfirmed */

/** With no moves, it deletes the game's entry. @param {Unconfirmed} unconfirmed */
export function saveUnconfirmed({ game, confirmed: { faces, piles, down, recycles }, moves }) {
  const others = Object.entries(load(KEY)).filter(([id]) => id !== game.id);
  const own = moves.length ? [[game.id, { game, faces, piles, down, recycles, turns: moves }]] : [];
  save(KEY, Object.fromEntries([...others, ...own].slice(-MOST_GAMES)));
}

/** @param {string} gameId @returns {Unconfirmed | undefined} */
export function loadUnconfirmed(gameId) {
  const saved = load(KEY)[gameId];
  if (!saved) return undefined;
  const { game, faces, piles, down, recycles, turns: moves } = saved;
  return { game, confirmed: new Position(rulesOf(game), faces, piles, down, recycles), moves };
}
