/** Links to deals, as docs/formats.md describes them: writes a game's, and reads a pasted one. */

/** @import { Game, Rules } from "../game/types.js" */
import { usualLimit } from "./options.js";

const LINK = /^[\s"<]*https?:\/\/[^\s/]+\/deals\/([\w-]+)(\S*)\s*$/i;
const NUMBERED = /^(?:(klondike|pysol|greenfelt)-)?(\d+)$/;

/** The page does not know the hidden cards, so a deal with no number is named by its game.
 * @param {{id: string, deal: Partial<Game["deal"]>, rules: Rules}} game */
export function dealPath({ id, deal: { number_text, numbering }, rules }) {
  const prefix = numbering && numbering !== "klondike" ? `${numbering}-` : "";
  const query = new URLSearchParams({ draw: String(rules.draw) });
  if (rules.scoring !== "standard") query.set("scoring", rules.scoring);
  if (rules.max_recycles !== usualLimit(rules))
    query.set("max_recycles", String(rules.max_recycles));
  return `/deals/${number_text ? prefix + number_text : `game-${id}`}/?${query}`;
}

/**
 * Reads a link as leniently as the server does, since chats and mail mangle them.
 * @param {string} text
 * @returns {{rules: Rules, number?: string, numbering: string, game?: string} | null}
 */
export function readDealLink(text) {
  const [, name, rest] = text.toLowerCase().match(LINK) ?? [];
  if (!name) return null;
  /** @param {string} option @param {string} values */
  const given = (option, values) =>
    rest.match(new RegExp(`(?:[?&;]|%3f|%26)${option}(?:=|%3d)(${values})(?!\\w)`))?.[1];
  const options = {
    draw: Number(given("draw", "3") ?? 1),
    scoring: given("scoring", "vegas") ?? "standard",
  };
  const limit = given("max_recycles", "null|\\d");
  const max_recycles = limit ? JSON.parse(limit) : usualLimit(options);
  const [, numbering = "klondike", number] = name.match(NUMBERED) ?? [];
  const game = name.match(/^game-(\w+)$/)?.[1];
  return { rules: { ...options, max_recycles }, number, numbering, game };
}
