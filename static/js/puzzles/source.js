/** All of the puzzle page's talk with the server: getting a puzzle, and reporting an attempt. */

/** @import { Answer, Attempt, Puzzle } from "./types.js" */
import { pageData } from "../lib/dom.js";
import { get, postAsPlayer } from "../net/api.js";

/** @type {{way: Puzzle["way"], id: string | null, theme: string | null}} */
const page = pageData("puzzle-page");

/** The puzzle that this address stands for, just now. @returns {Promise<Puzzle>} */
export async function getPuzzle() {
  const { way, id, theme } = page;
  const puzzle = await (way === "shared" || way === "daily"
    ? get(`puzzles/${id ?? way}/`)
    : postAsPlayer(`puzzles/${way}/`, theme ? { theme } : {}));
  return { ...puzzle, way, theme };
}

/** Repeating it with the same key does no harm. @param {Attempt} attempt @returns {Promise<Answer>} */
export const report = ({ id, moves, key }) =>
  postAsPlayer(`puzzles/${id}/attempts/`, { moves, key });
