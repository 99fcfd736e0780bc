/** A race's own page: lobby, countdown, table and results, for players and watchers alike. */

import { SharedCompany } from "../double/company.js";
import { bindApiForms } from "../forms/api-forms.js";
import { bindRequest } from "../forms/requests.js";
import { winInWords } from "../game/words.js";
import { byId, pageData, write } from "../lib/dom.js";
import { formatTime } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
/** @import { Race, Racer } from "./types.js" */
import { poll, reasonOf, retryWhileBusy } from "../net/api.js";
import { sounds } from "../settings/sound.js";
import { bindDialogs } from "../table/dialogs.js";
import { showPassingNews } from "../table/notices.js";
import { bindResign } from "../table/resign.js";
import { hideResult, showResult } from "../table/result.js";
import { Table } from "../table/table.js";
import { alertIfNeeded, reportAttendance } from "./attendance.js";
import { LiveRace } from "./live-race.js";
import { Lobby, termsOf } from "./lobby.js";
import { showRacersOn } from "./open-tables.js";
import { eventsBetween, showProgress, standInName } from "./racers.js";
import { bindReactions } from "./reactions.js";
import { bindResults, showCalledOff, showResults } from "./results.js";
import { gameInSeries } from "./series.js";
import { Watching } from "./watching.js";

const TICK_MS = 100;
const RETRY_MS = 1000;

const live = new LiveRace(pageData("frame"), changed);
const lobby = new Lobby(live);
const watcher = new Watching(live, show);
const table = new Table((game, cascade) => {
  if (!cascade) return leaveTable();
  // The race's own results would cover the cascade, so they wait for it, or for the button.
  showResult(game, { title: winInWords(game), leave: leaveTable });
  cascade.then(leaveTable);
});
/** @type {SharedCompany | undefined} */
let company;
let isAtTable = false;
let isFetching = false;
let fetches = 0;
let isDamaged = false;

function leaveTable() {
  hideResult();
  company?.close();
  isAtTable = false;
  show();
}

/** @param {Race} before */
function changed(before) {
  const { race } = live;
  const events = eventsBetween(before, race);
  if (before.seat && !race.seat) events.push(gettext("You are no longer in this room."));
  if (events.length > 0 && (isAtTable || race.status === before.status))
    showPassingNews(events.join(" "));
  if (race.status !== before.status) byId("error").textContent = "";
  alertIfNeeded(live, before);
  show();
}

function show() {
  const { race, me } = live;
  const isPlaying = me?.status === "playing";
  if (race.game && isPlaying && !isAtTable && !table.live && !isDamaged) openGame(race.game);
  const watching = race.status === "running" && !isAtTable && !isFetching;
  const stages = {
    lobby: race.status === "waiting",
    held: race.call_off_at !== null,
    "called-off": race.called_off,
    countdown: (race.status === "countdown" && !race.call_off_at) || isFetching,
    watching,
    results: race.status === "finished" && !race.called_off && !isAtTable,
  };
  for (const [id, isOn] of Object.entries(stages)) byId(id).hidden = !isOn;
  byId("stage").hidden = !Object.values(stages).includes(true);
  watcher.show(watching);
  byId("rivals").hidden = !isAtTable;
  byId("rivals").closest(".table")?.classList.toggle("with-rivals", isAtTable);
  document.body.classList.toggle("between-games", !isAtTable);
  byId("reactions-between").hidden = !(stages.lobby || watching || stages.results);
  byId("race-offline").hidden = !(live.isDropped || watcher.isDropped) || isAtTable;
  write(
    "race-offline",
    live.isBusy ? gettext("The site is busy. Trying again…") : gettext("Reconnecting…"),
  );
  byId("damaged").hidden = !(isDamaged && isPlaying);
  if (stages.lobby) lobby.show();
  else lobby.close();
  if (stages.held) showHeld();
  if (race.called_off) showCalledOff(live);
  if (stages.results) showResults(live);
  write("countdown-series", gameInSeries(race));
  write("countdown-terms", race.rated || race.unrated_because ? "" : termsOf(race));
  const isOpen = race.open_tables && race.format === "race";
  write("table-terms", isOpen ? gettext("Watchers can see the cards.") : "");
  write("versus", race.players.map(({ name }) => name).join(" · "));
  tick();
}

/** @param {string} gameId */
async function openGame(gameId) {
  if (isFetching) return;
  isFetching = true;
  const game = await retryWhileBusy(() => poll(`games/${gameId}/`, ++fetches)).catch((error) => {
    isDamaged = error.code === "damaged";
    if (!isDamaged) write("error", reasonOf(error));
  });
  isFetching = false;
  if (!game) return void setTimeout(show, isDamaged ? 0 : RETRY_MS);
  write("error", "");
  isAtTable = true;
  bindResign(table, resignQuestion()); // only now is it known who plays
  if (game.kind === "shared") table.company = company = new SharedCompany(table, seating());
  show(); // first, so that the board has its size
  table.open(game);
}

function seating() {
  const { code, rules, format, players, seat } = live.race;
  const index = players.findIndex((racer) => racer.seat === seat);
  return { code, rules, isTeam: format === "team", decks: players.length, seat: index };
}

function showHeld() {
  const { race, me } = live;
  const absent = race.players.find((racer) => racer.away && racer !== me);
  const waiting = absent && gettext("Waiting for %(name)s", { name: absent.name });
  write("held-title", waiting ?? gettext("Get ready"));
  byId("call-off").hidden = !me;
}

/** @param {Racer} racer */
const isStandIn = ({ label }) => label === "bot" || label === "recording";

function resignQuestion() {
  if (live.race.rated)
    return gettext(
      "Resign? Your rating follows your own result, so it may fall even in first place.",
    );
  const rivals = live.race.players.filter((racer) => racer !== live.me);
  // Stand-ins are credited only once the last person stops.
  const isLast = rivals.every((racer) => isStandIn(racer) || racer.status !== "playing");
  const standIns = isLast ? rivals.filter(isStandIn) : [];
  if (standIns.length > 1)
    return gettext("Resign? The bots are credited with the rest of their games, and may pass you.");
  const [standIn] = standIns;
  if (!standIn) return gettext("Resign? You keep the cards that you have sent home.");
  return gettext("Resign? %(name)s is then credited with the rest of its game, and may pass you.", {
    name: standInName(standIn),
  });
}

function tick() {
  const { race, now } = live;
  if (race.call_off_at) {
    const time = formatTime(Math.max(0, Date.parse(race.call_off_at) - now) + 999);
    write("held-time", gettext("It is called off in %(time)s, unrated.", { time }));
  } else if (race.status === "countdown") {
    const count = String(Math.max(1, Math.ceil((Date.parse(race.starts_at ?? "") - now) / 1000)));
    if (byId("count").textContent !== count) sounds.home(0);
    write("count", count);
  }
  if (race.status !== "running" && !isAtTable) return;
  const time = formatTime(Math.max(0, Date.parse(race.ends_at ?? "") - now) + 999);
  // Translators: The time that remains, as "4:07 left".
  const left = gettext("%(time)s left", { time });
  if (!isAtTable) return watcher.tick(left);
  write("time-left", left);
  showProgress(byId("rivals-list"), race, now);
  if (company) showRacersOn(company.surround.others, race, now);
}

for (const bar of document.querySelectorAll(".reactions")) bindReactions(bar, live);
for (const id of ["call-off", "resign-damaged"]) bindRequest(byId(id), () => live.ask("leave"));
bindResults(live);
bindApiForms();
bindDialogs({ welcome: false });
byId("result-leave").addEventListener("click", leaveTable);
reportAttendance(live);
alertIfNeeded(live);
setInterval(tick, TICK_MS);
show();
