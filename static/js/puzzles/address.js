/** Reads what a page's address asks for, since one offline copy of the page serves them all. */

/** @import { Puzzle } from "./types.js" */

/**
 * The routes are in games/puzzles/urls.py.
 * @param {{pathname: string, search: string}} address
 * @returns {{way: Puzzle["way"], id: string | null, theme: string | null}}
 */
export function wantedAt({ pathname, search }) {
  const name = pathname.split("/")[2];
  if (name === "streak" || name === "retry" || name === "daily")
    return { way: name, id: null, theme: null };
  if (!["", "next", "offline"].includes(name)) return { way: "shared", id: name, theme: null };
  const theme = new URLSearchParams(search).getAll("theme").at(-1)?.toLowerCase();
  return { way: "next", id: null, theme: theme && theme !== "other" ? theme : null };
}
