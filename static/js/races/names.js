/** Translates generated names. They arrive in English, since all viewers share one frame. */

/** @import { Race } from "./types.js" */
import { gettext } from "../lib/i18n.js";

/** @param {Race} race @returns {Race} */
export const withLocalNames = (race) => ({
  ...race,
  players: race.players.map((racer) => ({ ...racer, name: localName(racer.name) })),
});

/** @param {string} name */
export function localName(name) {
  if (name === "A former player") return gettext("A former player");
  if (name === "A banned player") return gettext("A banned player");
  const number = name.match(/^Guest (\d+)$/)?.[1];
  return number ? gettext("Guest %(number)s", { number }) : name;
}
