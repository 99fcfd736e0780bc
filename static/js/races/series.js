/** A room's running score, in words. */

/** @import { Race, Racer } from "./types.js" */
import { gettext, ngettext } from "../lib/i18n.js";

/** Whether the score says more than the result of this one game does. @param {Race} race */
export const hasSeries = ({ best_of, series, status }) =>
  best_of > 1 || series.played > (status === "finished" ? 1 : 0);

/** @param {Racer} racer @param {Race} race */
export const winsOf = (racer, race) => race.series.wins[race.players.indexOf(racer)];

/** Which game this is, before it or during it. @param {Race} race */
export function gameInSeries(race) {
  if (!hasSeries(race)) return "";
  const number = race.series.played + (race.status === "finished" ? 0 : 1);
  return [gettext("Game %(number)s.", { number }), target(race)].join(" ").trim();
}

/** How the series stands once this game is over. @param {Race} race */
export function seriesAfter(race) {
  if (!hasSeries(race)) return "";
  if (race.series_winners)
    return `${verdict(race, race.series_winners)} ${gettext("The next game starts a new series.")}`;
  const played = ngettext("%(count)s game played.", "%(count)s games played.", race.series.played);
  return [played, target(race)].join(" ").trim();
}

/** @param {Race} race */
function target({ best_of, format }) {
  if (best_of === 1) return "";
  const wins = (best_of + 1) / 2;
  return format === "team"
    ? gettext("The team needs to win %(wins)s of %(games)s games.", { wins, games: best_of })
    : gettext("The first to win %(wins)s games takes the series.", { wins });
}

/** @param {Race} race @param {number[]} seats The winners'. */
function verdict(race, seats) {
  // One player alone can take it with a team's game, after earlier games in another format.
  if (race.format === "team" && seats.length !== 1)
    return seats.length > 0
      ? gettext("The team takes the series!")
      : gettext("The team has lost the series.");
  if (seats[0] === race.seat) return gettext("You take the series!");
  const name = race.players.find(({ seat }) => seat === seats[0])?.name ?? "";
  return gettext("%(name)s takes the series.", { name });
}
