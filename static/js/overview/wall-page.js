/** The wall: live standings of an event or a race, for a big screen. */

/** @import { StandingRow } from "../events/standings.js" */
/** @import { Race } from "../races/types.js" */
import { LiveEvent } from "../events/live-event.js";
import { podiumOf, podiumStep, progressRow, rowOf, showRows } from "../events/standings.js";
import { phaseOf, resultInWords, timeUntil } from "../events/words.js";
import { byId, pageData, write } from "../lib/dom.js";
import { gettext, ngettext } from "../lib/i18n.js";
import { LiveRace } from "../races/live-race.js";
import { OpenTables } from "../races/open-tables.js";
import { outcomeTitle } from "../races/outcome.js";
import { nameplate } from "../races/racers.js";
import {
  closedTablesInWords,
  endInWords,
  leadInWords,
  teamProgressInWords,
} from "../races/watch-words.js";
import { inSheet, watchView } from "../settings/view.js";
import { layOut } from "./wall-layout.js";

const TICK_MS = 250;
const PAGE_MS = 8000;

/**
 * @typedef {object} WallContent
 * @property {string} text
 * @property {string | null} [until]
 * @property {StandingRow[]} rows
 * @property {number} size
 * @property {boolean} hasBegun
 * @property {boolean} isFinal
 * @property {boolean} isOpen Whether someone can still join.
 * @property {string} [note]
 */

const first = pageData("frame");
const live = first.race ? new LiveRace(first, show) : new LiveEvent(first, first.socket, show);
const tables = new OpenTables(byId("tables"), show);
/** @type {WallContent} */
let content;
let pageTurns = 0;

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
function raceContent(live) {
  const race = asOnAWall(live.race);
  const isTeam = race.format === "team";
  const phases = {
    waiting: { text: gettext("Waiting for players") },
    countdown: { text: gettext("Get ready"), until: race.starts_at },
    running: { text: runningInWords(race), until: race.ends_at },
    finished: { text: race.called_off ? gettext("The race was called off") : gettext("Results") },
  };
  const byRank = race.players.toSorted((a, b) => (a.rank ?? 0) - (b.rank ?? 0));
  const isFinal = race.status === "finished";
  const rows = byRank.map((racer) => {
    const result = resultInWords({ ...racer, rank: undefined });
    const plate = () => nameplate(racer, race);
    const figures = isFinal ? { result: "", points: result } : { result, points: "" };
    return { rank: isTeam ? null : racer.rank, plate, isMine: false, home: racer.home, ...figures };
  });
  const hasBegun = race.players.some(({ rank }) => rank);
  const isOpen = race.status === "waiting";
  const phase = phases[race.status];
  const hasOutcome = isFinal && !race.called_off;
  const text = isTeam && hasOutcome ? outcomeTitle(race) : phase.text;
  const whyHidden = race.status === "running" ? closedTablesInWords(race) || tables.refusal : "";
  const note = hasOutcome ? endInWords(race) : whyHidden;
  return { ...phase, text, note, rows, size: rows.length, hasBegun, isFinal, isOpen };
}

/** @param {Race} race */
function runningInWords(race) {
  if (race.format === "race") return gettext("Racing now");
  return race.format === "team" ? teamProgressInWords(race) : leadInWords(race);
}

/**
 * The wall's socket is its viewer's, who may be a racer who has finished. A whole room reads a wall,
 * so it shows only tables that are open to everyone.
 * @param {Race} race @returns {Race}
 */
function asOnAWall(race) {
  const areOpen = race.format !== "race" || race.open_tables;
  return { ...race, seat: null, sees_tables: race.sees_tables && areOpen };
}

/** @param {LiveRace} live */
function showTables({ race }) {
  tables.show(asOnAWall(race), true);
  // A team's count changes with every card, which is too often to speak.
  byId("phase").ariaLive = race.format === "team" && tables.isShown ? "off" : "polite";
  byId("rows").hidden = tables.isShown;
}

function show() {
  // The server draws the QR code, which must follow a new invite or a change of the viewer's role.
  if (live instanceof LiveEvent && live.frame.link !== first.link) return location.reload();
  content = live instanceof LiveRace ? raceContent(live) : eventContent(live);
  const podium = content.isFinal && !inSheet() ? podiumOf(content.rows) : [];
  showRows(byId("podium"), podium.map(podiumStep));
  byId("podium").hidden = podium.length === 0;
  byId("joining").hidden = !content.isOpen;
  if (live instanceof LiveRace) showTables(live);
  write("phase", live.isDropped || tables.isDropped ? gettext("Reconnecting…") : content.text);
  tick();
  if (tables.isShown) write("footnote", "");
  else showPage(content.rows.slice(podium.length), podium.length); // last, in the room that is left
  followRematch();
}

/** @param {StandingRow[]} rows @param {number} onPodium */
function showPage(rows, onPodium) {
  const list = byId("rows");
  list.classList.toggle("unplayed", !content.hasBegun);
  const style = getComputedStyle(list);
  const em = Number.parseFloat(style.fontSize);
  const height = style.getPropertyValue("--scrolls") ? Infinity : list.clientHeight / em;
  const layout = layOut(rows.length, list.clientWidth / em, height);
  list.style.setProperty("--rows", String(layout.rows));
  list.style.setProperty("--scale", String(layout.scale));
  const start = (pageTurns % layout.pages) * layout.perPage;
  const end = Math.min(start + layout.perPage, rows.length);
  const items = rows.map(progressRow);
  // A screen reader has them all, and so need not wait for a page.
  for (const item of [...items.slice(0, start), ...items.slice(end)]) item.classList.add("unseen");
  showRows(list, items);
  const range = { first: onPodium + start + 1, last: onPodium + end, count: content.size };
  // Translators: The rows that a page shows, as "1–20 of 41".
  const paging = gettext("%(first)s–%(last)s of %(count)s", range);
  write("footnote", layout.pages > 1 ? paging : footnote(content.size - content.rows.length));
}

/** @param {number} others */
function footnote(others) {
  if (others > 0) return ngettext("and %(count)s more", "and %(count)s more", others);
  if (content.note) return content.note;
  return content.size || !content.isOpen ? "" : gettext("Nobody has joined yet.");
}

/** Follows only a rematch that starts while the wall is open, so old results stay reachable. */
function followRematch() {
  if (!(live instanceof LiveRace) || (first.race.rematch && !first.race.rematch_waiting)) return;
  const { kind, rematch, rematch_waiting: isWaiting } = live.race;
  if (kind === "private" && rematch && !isWaiting) location.replace(`/race/${rematch}/wall/`);
}

function tick() {
  write("wall-clock", timeUntil(content.until, live.now));
  if (live instanceof LiveRace) tables.showRacers(asOnAWall(live.race), live.now);
}

show();
addEventListener("resize", show);
watchView(show);
setInterval(tick, TICK_MS);
setInterval(() => {
  pageTurns++;
  show();
}, PAGE_MS);
