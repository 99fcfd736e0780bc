/** The wall: an event or a room on a big screen. */

/** @import { Line } from "../events/standings.js" */
import { LiveEvent } from "../events/live-event.js";
import { lineOf, podiumOf, podiumStep, progressRow, showRows } from "../events/standings.js";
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
 * @typedef {object} Scene
 * @property {string} text
 * @property {string | null} [until]
 * @property {Line[]} lines
 * @property {number} size
 * @property {boolean} hasBegun
 * @property {boolean} isFinal
 * @property {boolean} isOpen Whether someone can still join.
 */

const first = pageData("frame");
const live = first.race ? new LiveRace(first, show) : new LiveEvent(first, first.socket, show);
/** @type {Scene} */
let scene;

/** @param {LiveEvent} live @returns {Scene} */
function eventScene({ frame: { event, standings, size } }) {
  write("wall-title", event.name);
  return {
    ...phaseOf(event),
    lines: standings.map((row) => lineOf(row)),
    size,
    hasBegun: event.latest_round !== null,
    isFinal: event.status === "finished",
    isOpen: event.status === "scheduled" || event.status === "running",
  };
}

/** @param {LiveRace} live @returns {Scene} */
function raceScene({ race }) {
  const phases = {
    waiting: { text: gettext("Waiting for players") },
    countdown: { text: gettext("Get ready"), until: race.starts_at },
    running: { text: gettext("Racing now"), until: race.ends_at },
    finished: { text: race.called_off ? gettext("The race was called off") : gettext("Results") },
  };
  const byRank = race.players.toSorted((a, b) => (a.rank ?? 0) - (b.rank ?? 0));
  const isFinal = race.status === "finished";
  const lines = byRank.map((racer) => {
    const result = resultInWords({ ...racer, rank: undefined });
    const plate = () => nameplate(racer, { seat: null });
    const figures = isFinal ? { result: "", points: result } : { result, points: "" };
    return { rank: racer.rank, plate, isMine: false, home: racer.home, ...figures };
  });
  const hasBegun = lines.some(({ rank }) => rank);
  const isOpen = race.status === "waiting";
  return { ...phases[race.status], lines, size: lines.length, hasBegun, isFinal, isOpen };
}

function show() {
  // The server draws the QR code, which must follow a new invite or a change of the viewer's role.
  if (live instanceof LiveEvent && live.frame.link !== first.link) return location.reload();
  scene = live instanceof LiveRace ? raceScene(live) : eventScene(live);
  const podium = scene.isFinal && !inSheet() ? podiumOf(scene.lines) : [];
  const isWide = innerWidth > innerHeight;
  const rows = scene.lines.slice(podium.length, isWide ? MOST_ROWS : ROWS_A_COLUMN);
  const others = scene.size - podium.length - rows.length;
  const wanted = Math.ceil(rows.length / (podium.length ? ROWS_A_COLUMN / 2 : ROWS_A_COLUMN));
  const columns = Math.min(wanted, isWide ? 3 : 1);
  const list = byId("rows");
  list.style.setProperty("--rows", String(Math.ceil(rows.length / columns) || 1));
  list.dataset.columns = String(columns);
  list.classList.toggle("unplayed", !scene.hasBegun);
  showRows(list, rows.map(progressRow));
  showRows(byId("podium"), podium.map(podiumStep));
  byId("podium").hidden = podium.length === 0;
  byId("joining").hidden = !scene.isOpen;
  write("phase", live.isDropped ? gettext("Reconnecting…") : scene.text);
  write("footnote", footnote(others));
  tick();
  followRematch();
}

/** @param {number} others */
function footnote(others) {
  if (others > 0) return ngettext("and %(count)s more", "and %(count)s more", others);
  return scene.size || !scene.isOpen ? "" : gettext("Nobody has joined yet.");
}

/** Only one that starts while the wall is up, so that an old result can still be opened. */
function followRematch() {
  if (!(live instanceof LiveRace) || (first.race.rematch && !first.race.rematch_waiting)) return;
  const { rematch, rematch_waiting: isWaiting } = live.race;
  if (rematch && !isWaiting) location.replace(`/race/${rematch}/wall/`);
}

function tick() {
  write("wall-clock", timeUntil(scene.until, live.now));
}

show();
addEventListener("resize", show);
watchView(show);
setInterval(tick, TICK_MS);
