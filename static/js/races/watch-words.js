/** What a watcher, or a player whose own game is over, is told. */

/** @import { Race, Racer } from "./types.js" */
import { CARDS } from "../game/cards.js";
import { gettext } from "../lib/i18n.js";
import { leaderOf } from "../watch/leader.js";
import { whyItEnded } from "./outcome.js";
import { hasSeries, seriesAfter, winsOf } from "./series.js";

/**
 * A winner's place is final, since whoever wins later is slower. Anyone else may yet be passed.
 * @param {Race} race @param {Racer | undefined} me
 */
export function placeInWords({ format, status, players }, me) {
  if (!me || me.status === "playing" || format === "team") return "";
  const place = { rank: me.rank ?? players.length, count: players.length };
  return me.status === "won" || status === "finished"
    ? gettext("You finished in place %(rank)s of %(count)s.", place)
    : gettext("You are in place %(rank)s of %(count)s for now.", place);
}

/** @param {Race} race */
export function teamProgressInWords({ players }) {
  const home = players.reduce((sum, racer) => sum + racer.home, 0);
  const count = players.length * CARDS.length;
  return gettext("The team has %(home)s of %(count)s cards home.", { home, count });
}

/** Where the game stands for this viewer. @param {Race} race @param {Racer | undefined} me */
export function standingInWords(race, me) {
  if (race.format === "team") return teamProgressInWords(race);
  return me ? placeInWords(race, me) : leadInWords(race);
}

/** It has no count, so that it is spoken only when the lead changes. @param {Race} race */
export function leadInWords({ players, format }) {
  const winner = players.find(({ status, rank }) => status === "won" && rank === 1);
  if (winner) return gettext("%(name)s finished first.", { name: winner.name });
  const leader = leaderOf(players, format);
  if (leader) return gettext("%(name)s is in the lead.", { name: leader.name });
  return players.some(({ home }) => home)
    ? gettext("The leaders have the same number of cards home.")
    : gettext("The first to send all 52 cards home wins.");
}

/** Why the game ended, and the room's running score. @param {Race} race One that has finished. */
export function endInWords(race) {
  const wins = race.players.map((racer) => `${racer.name} ${winsOf(racer, race)}`).join(" · ");
  // Translators: Each player's wins in this room, as "Games won: Ann 2 · Bob 1."
  const score = hasSeries(race) && gettext("Games won: %(wins)s.", { wins });
  return [whyItEnded(race), score, seriesAfter(race)].filter(Boolean).join(" ");
}

/** Why there are no cards to see, if there are none. @param {Race} race */
export function closedTablesInWords({ sees_tables, open_tables, kind }) {
  if (sees_tables) return "";
  if (open_tables)
    return gettext("A player sees the others' cards only once their own game is over.");
  return kind === "private"
    ? gettext(
        "The host has not opened the cards to watchers. They are shown when the race is over.",
      )
    : gettext("The players have the same deal, so their cards are hidden until the race is over.");
}
