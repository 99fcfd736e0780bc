/** The wall: live standings of an event or a race, for a big screen. */

/** @import { StandingRow } from "../events/standings.js" */
import { LiveEvent } from "../events/live-event.js";
import { podiumOf, podiumStep, progressRow, rowOf, showRows } from "../events/standings.js";
import { phaseOf, resultInWords, timeUntil } from "../events/words.js";
import { byId, pageData, write } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { LiveRace } from "../races/live-race.js";
import { nameplate } from "../races/racers.js";
import { inSheet, watchView } from "../settings/view.js";

const TICK_MS = 250;
const MOST_ROWS = 36;
const ROWS_A_COLUMN = 10;

/**
 * @typedef {object} WallContent
 * @property {string} text
 * @property {string | null} [until]
 * @property {StandingRow[]} rows
 * @property {number} size
 * @property {boolean} hasBegun
 * @property {boolean} isFinal
 * @property {boolean} isOpen Whether someone can still join.
 */

const first = pageData("frame");
const live = first.race ? new LiveRace(first, show) : new LiveEvent(first, first.socket, show);
/** @type {WallContent} */
let content;

/** @param {LiveEvent} live @returns {WallContent} */
function eventContent({ frame: { event, standings, size } }) {
  write("wall-title", event.name);
  return {
    ...phaseOf(event),
    rows: standings.map((row) => rowOf(row)),
    size,
    hasBegun: event.latest_round !== null,
    isFinal: event.status === "finished",
    isOpen: event.status === "scheduled" || event.status === "running",
  };
}

/** @param {LiveRace} live @returns {WallContent} */
function raceContent({ race }) {
  const phases = {
    waiting: { text: gettext("Waiting for players") },
    countdown: { text: gettext("Get ready"), until: race.starts_at },
    running: { text: gettext("Racing now"), until: race.ends_at },
    finished: { text: race.called_off ? gettext("The race was called off") : gettext("Results") },
  };
  const byRank = race.players.toSorted((a, b) => (a.rank ?? 0) - (b.rank ?? 0));
  const isFinal = race.status === "finished";
  const rows = byRank.map((racer) => {
    const result = resultInWords({ ...racer, rank: undefined });
    const plate = () => nameplate(racer, { seat: null });
    const figures = isFinal ? { result: "", points: result } : { result, points: "" };
    return { rank: racer.rank, plate, isMine: false, home: racer.home, ...figures };
  });
  const hasBegun = rows.some(({ rank }) => rank);
  const isOpen = race.status === "waiting";
  return { ...phases[race.status], rows, size: rows.length, hasBegun, isFinal, isOpen };
}

function show() {
  // The server draws the QR code, which must follow a new invite or a change of the viewer's role.
  if (live instanceof LiveEvent && live.frame.link !== first.link) return location.reload();
  content = live instanceof LiveRace ? raceContent(live) : eventContent(live);
  const podium = content.isFinal && !inSheet() ? podiumOf(content.rows) : [];
  const isWide = innerWidth > innerHeight;
  const rows = content.rows.slice(podium.length, isWide ? MOST_ROWS : ROWS_A_COLUMN);
  const others = content.size - podium.length - rows.length;
  const wanted = Math.ceil(rows.length / (podium.length ? ROWS_A_COLUMN / 2 : ROWS_A_COLUMN));
  const columns = Math.min(wanted, isWide ? 3 : 1);
  const list = byId("rows");
  list.style.setProperty("--rows", String(Math.ceil(rows.length / columns) || 1));
  list.dataset.columns = String(columns);
  list.classList.toggle("unplayed", !content.hasBegun);
  showRows(list, rows.map(progressRow));
  showRows(byId("podium"), podium.map(podiumStep));
  byId("podium").hidden = podium.length === 0;
  byId("joining").hidden = !content.isOpen;
  write("phase", live.isDropped ? gettext("Reconnecting…") : content.text);
  write("footnote", footnote(others));
  tick();
  followRematch();
}

/** @param {number} others */
function footnote(others) {
  if (others > 0) return ngettext("and %(count)s more", "and %(count)s more", others);
  return content.size || !content.isOpen ? "" : gettext("Nobody has joined yet.");
}

/** Follows only a rematch that starts while the wall is open, so old results stay reachable. */
function followRematch() {
  if (!(live instanceof LiveRace) || (first.race.rematch && !first.race.rematch_waiting)) return;
  const { rematch, rematch_waiting: isWaiting } = live.race;
  if (rematch && !isWaiting) location.replace(`/race/${rematch}/wall/`);
}

function tick() {
  write("wall-clock", timeUntil(content.until, live.now));
}

show();
addEventListener("resize", show);
watchView(show);
setInterval(tick, TICK_MS);
