/** An event's page between games: its phase, its standings, and what the viewer can do next. */

/** @import { EventFrame } from "./types.js" */
import { byId, makeLink, write } from "../lib/dom.js";
import { decimal } from "../lib/format.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { podiumOf, podiumStep, progressRow, rowOf, showRows, tableRow } from "./standings.js";
import { nextRoundOf, phaseOf, summaryOf } from "./words.js";

const RIVALS_SHOWN = 6;

/** The server renders #accounts-only only for a viewer with no account. @param {EventFrame} frame */
export const needsAccount = ({ event }) =>
  !event.allows_guests && document.getElementById("accounts-only") !== null;

/** @param {EventFrame} frame @param {number | undefined} playable The round that Play would open. */
export function showPanel(frame, playable) {
  const { event, standings, me, removed } = frame;
  const isOver = event.status === "finished" || event.status === "cancelled";
  const isIn = Boolean(me && !me.withdrawn);
  const mayJoin = !isIn && !isOver && !removed && !needsAccount(frame);
  const isListed = standings.some(({ entrant }) => entrant === me?.entrant);
  const rows = [...standings, ...(me && !isListed ? [me] : [])].map((row) => rowOf(row, me));
  const podium = event.status === "finished" ? podiumOf(rows) : [];
  const opened = event.latest_round?.number ?? 0;

  write("event-name", event.name);
  write("terms", summaryOf(event));
  write("phase", phaseOf(event).text);
  write("advice", needsAccount(frame) && !isOver ? "" : adviceFor(frame, playable));
  write("next-round", nextRoundOf(event));
  write("round-heading", opened ? gettext("Round %(number)s", { number: opened }) : "");
  // A cancelled event's file updates a calendar that has it already.
  if (event.status === "cancelled") write("ics", gettext("Mark as cancelled in your calendar"));
  write("play", playLabel(frame, playable));
  showRows(byId("standings-rows"), rows.map(tableRow));
  showRows(byId("podium"), podium.map(podiumStep));
  showRows(byId("rounds"), roundLinks(event.code, opened));
  byId("standings").classList.toggle("unplayed", !opened);
  byId("sequel", HTMLAnchorElement).href = `/events/${event.sequel}/`;
  byId("copy-link").dataset.copy = new URL(frame.link, location.href).href;
  const shown = {
    podium: podium.length > 0,
    standings: rows.length > 0,
    "next-round": nextRoundOf(event) !== "",
    "join-form": mayJoin,
    "log-in-first": mayJoin,
    "accounts-only": needsAccount(frame) && !isOver && !removed,
    stop: event.status === "running" && (opened < event.rounds || !standings[0]?.points),
    "play-row": Boolean(playable),
    withdraw: isIn && !isOver,
    edit: event.status === "scheduled",
    csv: opened > 0,
    ics: event.status !== "finished" || event.stopped,
    sequel: Boolean(event.sequel),
  };
  for (const [id, isOn] of Object.entries(shown)) {
    document.getElementById(id)?.toggleAttribute("hidden", !isOn);
  }
}

/** Shows the leaders beside the table. @param {EventFrame} frame */
export function showRivals({ standings, me, size }) {
  write("own-place", me ? gettext("Place %(rank)s of %(size)s", { rank: me.rank, size }) : "");
  const rows = standings.slice(0, RIVALS_SHOWN).map((row) => rowOf(row, me));
  showRows(byId("rivals-list"), rows.map(progressRow));
}

/** @param {EventFrame} frame @param {number | undefined} round */
function playLabel({ me }, round) {
  if (!round) return "";
  return me?.playing
    ? gettext("Continue round %(round)s", { round })
    : gettext("Play round %(round)s", { round });
}

/** @param {EventFrame} frame @param {number | undefined} playable */
function adviceFor({ event, me, size, removed }, playable) {
  const { status, format, round, rounds, latest_round: latest } = event;
  if (status === "cancelled") return "";
  if (removed) return gettext("An organiser has removed you from this event.");
  if (status === "finished") {
    if (!me?.points) return "";
    const place = { rank: me.rank, size, points: decimal(me.points) };
    return gettext("Your place: %(rank)s of %(size)s, with %(points)s points.", place);
  }
  if (me?.withdrawn) return gettext("You are no longer entered.");
  if (!me) {
    const joined = ngettext("%(count)s has joined.", "%(count)s have joined.", size);
    if (round && format === "tournament")
      return gettext("Join now, and you play in the time that is left.");
    return size ? joined : gettext("Nobody has joined yet.");
  }
  const hasMore = (latest?.number ?? 0) < rounds;
  if (format === "tournament") {
    return hasMore || !me.latest
      ? gettext("You are in. Keep this page in view: each round is dealt here by itself.")
      : gettext("You have finished. The result is final when the others have.");
  }
  if (me.playing) return gettext("Your clock is running.");
  if (playable) {
    return gettext(
      "You have one attempt, and its clock starts with the deal. Undoing a move that showed a card costs 15.",
    );
  }
  if (!latest) return gettext("You are in. Come back when the first round opens.");
  return hasMore ? gettext("Come back for the next round.") : gettext("That was the last round.");
}

/** @param {string} code @param {number} count */
function roundLinks(code, count) {
  return Array.from({ length: count }, (_, index) =>
    makeLink(
      `/events/${code}/rounds/${index + 1}/`,
      gettext("Round %(number)s", { number: index + 1 }),
    ),
  );
}
