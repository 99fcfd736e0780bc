/** A race's own page: lobby, countdown, table and results, for players and watchers alike. */

/** @import { Race } from "../race/types.js" */
import { get } from "../net/api.js";
import { LiveRace } from "../race/live-race.js";
import { Lobby } from "../race/lobby.js";
import { eventsBetween, REACTIONS, resultRows, showProgress } from "../race/racers.js";
import { attempt } from "../site/attempt.js";
import { byId, make, pageData, write } from "../site/dom.js";
import { clock } from "../site/format.js";
import { gettext, pgettext } from "../site/i18n.js";
import { sounds } from "../site/sound.js";
import { bindDialogs } from "../table/dialogs.js";
import { say } from "../table/notices.js";
import { bindResign } from "../table/resign.js";
import { Table } from "../table/table.js";

const TICK_MS = 100;
const RETRY_MS = 1000;
/** @type {Record<string, string>} */
const REACTION_LABELS = {
  hello: pgettext("emoji button", "React: hello"),
  nice: pgettext("emoji button", "React: nice"),
  wow: pgettext("emoji button", "React: wow"),
  oops: pgettext("emoji button", "React: oops"),
  gg: pgettext("emoji button", "React: good game"),
};

const live = new LiveRace(pageData("frame"), changed);
const lobby = new Lobby(live, attempt);
const table = new Table(() => {
  isAtTable = false;
  show();
});
let isAtTable = false;
let isFetching = false;

/** @param {Race} before */
function changed(before) {
  const { race } = live;
  const events = eventsBetween(before, race);
  if (before.seat && !race.seat) events.push(gettext("You are no longer in this room."));
  if (events.length > 0 && (isAtTable || race.status === before.status)) say(events.join(" "));
  if (race.status !== before.status) byId("error").textContent = "";
  show();
}

function show() {
  const { race, me } = live;
  if (race.game && me?.status === "playing" && !isAtTable && !table.live) openGame(race.game);
  const watching = race.status === "running" && !isAtTable && !isFetching;
  const stages = {
    lobby: race.status === "waiting",
    countdown: race.status === "countdown" || isFetching,
    watching,
    results: race.status === "finished" && !isAtTable,
  };
  for (const [id, isOn] of Object.entries(stages)) byId(id).hidden = !isOn;
  byId("stage").hidden = !Object.values(stages).includes(true);
  byId("rivals").hidden = !isAtTable;
  document.body.classList.toggle("between-games", !isAtTable);
  byId("reactions-between").hidden = !me || stages.countdown;
  if (stages.lobby) lobby.show();
  if (stages.results) showResults();
  if (watching)
    write("watching-title", me ? gettext("Waiting for the others") : gettext("You are watching"));
  write("versus", race.players.map(({ name }) => name).join(" · "));
  tick();
}

/** @param {string} gameId */
async function openGame(gameId) {
  if (isFetching) return;
  isFetching = true;
  const game = await get(`games/${gameId}/`).catch(() => null);
  isFetching = false;
  if (!game) return void setTimeout(show, RETRY_MS);
  isAtTable = true;
  show(); // first, so that the board has its size
  table.open(game);
}

function showResults() {
  const { race, me } = live;
  const winners = race.players.filter(({ rank }) => rank === 1);
  const title =
    winners[0] === me
      ? gettext("You won the race!")
      : gettext("%(name)s wins", { name: winners[0].name });
  const isFirstShowing = !byId("results-title").textContent;
  write("results-title", winners.length > 1 ? pgettext("race result", "A tie") : title);
  byId("results-rows").replaceChildren(...resultRows(race));
  if (isFirstShowing) byId("results-title").focus(); // so that a screen reader reads the result
  byId("rematch").hidden = !me;
  write("rematch", race.rematch ? gettext("Join the rematch") : pgettext("button", "Rematch"));
  const rematchNotice = race.rematch ? gettext("A rematch is waiting.") : "";
  write("results-news", race.voided ? gettext("An operator has voided this race.") : rematchNotice);
}

function tick() {
  const { race, now } = live;
  if (race.status === "countdown") {
    const count = String(Math.max(1, Math.ceil((Date.parse(race.starts_at ?? "") - now) / 1000)));
    if (byId("count").textContent !== count) sounds.home(0);
    write("count", count);
  }
  if (race.status !== "running" && !isAtTable) return;
  const time = clock(Math.max(0, Date.parse(race.ends_at ?? "") - now) + 999);
  // Translators: The time that remains, as "4:07 left".
  const left = gettext("%(time)s left", { time });
  write(isAtTable ? "time-left" : "watching-time", left);
  showProgress(byId(isAtTable ? "rivals-list" : "watching-list"), race, now);
}

for (const bar of document.querySelectorAll(".reactions")) {
  for (const [reaction, emoji] of Object.entries(REACTIONS)) {
    const button = bar.appendChild(make("button", "", emoji));
    button.ariaLabel = REACTION_LABELS[reaction];
    button.addEventListener("click", () => attempt(() => live.ask("react", { reaction }), say));
  }
}
byId("rematch").addEventListener("click", () =>
  attempt(async () => location.assign(`/race/${(await live.ask("rematch")).code}/`)),
);
bindDialogs({ welcome: false });
bindResign(table, gettext("Resign? You keep the cards that you have sent home."), () => {});
setInterval(tick, TICK_MS);
show();
