/** An event as text: its options, its phase and its countdown. */

/** @import { EventInfo, RoundResult } from "./types.js" */
import { formatDate, localDateTime, localZone } from "../lib/dates.js";
import { formatTime } from "../lib/format.js";
import { gettext, locale, ngettext, pgettext } from "../lib/i18n.js";

const DAY_MS = 86_400_000;

/** @param {EventInfo} event */
export function summaryOf(event) {
  const { format, rounds, best_of, seconds, rules, weekly } = event;
  const isLeague = format === "league";
  return [
    isLeague ? pgettext("event format", "League") : pgettext("event format", "Tournament"),
    ngettext("%(count)s round", "%(count)s rounds", rounds),
    best_of && best_of < rounds && gettext("the best %(count)s count", { count: best_of }),
    gettext("%(time)s a game", { time: formatTime(seconds * 1000) }),
    gettext("Draw %(draw)s", { draw: rules.draw }),
    rules.scoring === "vegas" && pgettext("scoring", "Vegas"),
    weekly && gettext("Weekly"),
    event.allows_programs && gettext("Programs may play"),
    event.stopped && gettext("Cut short by the organiser"),
    event.status === "scheduled" && startInOwnZone(event),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** The start in the event's time zone, if the reader is in another. @param {EventInfo} event */
function startInOwnZone({ starts_at, time_zone: zone }) {
  const start = new Date(starts_at);
  if (localDateTime(start, zone) === localDateTime(start, localZone())) return "";
  const time = start.toLocaleTimeString(locale, { timeStyle: "short", timeZone: zone });
  return gettext("%(time)s in %(zone)s", { time, zone });
}

/**
 * What is happening, and the moment that its clock counts down to, if any.
 * @param {EventInfo} event @returns {{text: string, until?: string | null}}
 */
export function phaseOf(event) {
  const { status, round, rounds, latest_round: latest, next_round_at: next } = event;
  if (status === "cancelled") return { text: gettext("This event was cancelled.") };
  if (status === "finished") return { text: gettext("Final standings") };
  if (!latest)
    return { text: gettext("Starts %(date)s", { date: formatDate(event.starts_at) }), until: next };
  const until = latest.closes_at;
  if (round && event.format === "league") {
    const values = { round, rounds, date: formatDate(until) };
    return { text: gettext("Round %(round)s of %(rounds)s is open until %(date)s", values), until };
  }
  if (round) return { text: gettext("Round %(round)s of %(rounds)s", { round, rounds }), until };
  if (!next) return { text: gettext("The last games are finishing") };
  const values = { round: latest.number + 1, rounds };
  return { text: gettext("Round %(round)s of %(rounds)s is next", values), until: next };
}

/** When a running league's next round opens, or "". @param {EventInfo} event */
export function nextRoundOf({ format, status, latest_round: latest, next_round_at: next }) {
  if (format !== "league" || status !== "running" || !latest || !next) return "";
  const values = { number: latest.number + 1, date: formatDate(next) };
  return gettext("Round %(number)s opens %(date)s", values);
}

/** @param {string | null | undefined} until @param {number} now */
export function timeUntil(until, now) {
  if (!until) return "";
  const ms = Math.max(0, Date.parse(until) - now);
  if (ms < 2 * DAY_MS) return formatTime(ms && ms + 999);
  return ngettext("%(count)s day", "%(count)s days", Math.floor(ms / DAY_MS));
}

/** @param {Pick<RoundResult, "status" | "home" | "ms"> & {rank?: number | null} | null} result */
export function resultInWords(result) {
  if (!result) return "–";
  const { rank, status, home, ms } = result;
  if (rank === null) return pgettext("game status", "Voided");
  if (status === "won")
    return pgettext("racer's status", "Won in %(time)s", { time: formatTime(ms) });
  const cards = ngettext("%(count)s home", "%(count)s home", home);
  return status === "playing" ? `${cards}…` : cards;
}
