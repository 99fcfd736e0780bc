/** @import { Race } from "./types.js" */
import { localName } from "../lib/names.js";

/** @param {Race} race @returns {Race} */
export const withLocalNames = (race) => ({
  ...race,
  players: race.players.map((racer) => ({ ...racer, name: localName(racer.name) })),
});
