/** Keeps the moves that the server has yet to confirm, so that they outlive the page. */

/** @import { Game } from "./types.js" */
/** @import { Turn } from "./live-game.js" */
import { load, save } from "../lib/storage.js";
import { Position } from "./position.js";

const KEY = "klondike.unconfirmed";
const MOST_GAMES = 5;

/** @typedef {{game: Game, confirmed: Position, turns: Turn[]}} Unconfirmed */

/** With no turns, it forgets the game. @param {Unconfirmed} unconfirmed */
export function keep({ game, confirmed: { faces, piles, down, recycles }, turns }) {
  const others = Object.entries(load(KEY)).filter(([id]) => id !== game.id);
  const own = turns.length ? [[game.id, { game, faces, piles, down, recycles, turns }]] : [];
  save(KEY, Object.fromEntries([...others, ...own].slice(-MOST_GAMES)));
}

/** @param {string} gameId @returns {Unconfirmed | undefined} */
export function keptFor(gameId) {
  const kept = load(KEY)[gameId];
  if (!kept) return undefined;
  const { game, faces, piles, down, recycles, turns } = kept;
  return { game, confirmed: new Position(game.rules, faces, piles, down, recycles), turns };
}
