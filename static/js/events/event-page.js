/** An event's page. It switches between the standings and the table, round by round. */

/** @import { Game } from "../game/types.js" */
/** @import { Handover } from "../game/live-game.js" */
import "../forms/page.js";
import { bindRequest, whileBusy } from "../forms/requests.js";
import { byId, pageData, write } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { post } from "../net/api.js";
import { alertPlayer, withdrawAlert } from "../races/alert.js";
import { inSheet } from "../settings/view.js";
import { bindDialogs } from "../table/dialogs.js";
import { hidePrompt } from "../table/notices.js";
import { bindResign } from "../table/resign.js";
import { cardsHome, hideResult, showResult } from "../table/result.js";
import { Table } from "../table/table.js";
import { LiveEvent } from "./live-event.js";
import { needsAccount, showPanel, showRivals } from "./panel.js";
import { RoundWaiter } from "./round-waiter.js";
import { phaseOf, resultInWords, timeUntil } from "./words.js";

const TICK_MS = 250;
const SETTLE_MS = 2000;
const CALL_BEFORE_MS = 15_000;

const first = pageData("frame");
const { code } = first.event;
const live = new LiveEvent(first, `/ws/events/${code}/`, show);
const table = new Table(end);
const roundWaiter = new RoundWaiter(code, {
  dealt: (round, state, socket) => openGame(round, state.game, { socket, state }),
  // Wait for the standings, which themselves explain a removal, a withdrawal or a cancellation.
  refused: (reason) => setTimeout(() => roundToAwait() && write("error", reason), SETTLE_MS),
});
/** The latest round that this page has been dealt. The standings may briefly lag behind it. */
let dealtRound = 0;
let isAtTable = false;

/** The round in which the viewer has an open game, or can start one. */
function roundToPlay() {
  const { event, me } = live.frame;
  if (!me || me.withdrawn || needsAccount(live.frame)) return undefined;
  const round = me.playing ?? (me.latest ? null : event.round);
  return round && round > dealtRound ? round : undefined;
}

/** A tournament deals only to a page that is in view, since an absent player gets no points. */
function roundToAwait() {
  const { event, me } = live.frame;
  const isPlaying = table.live?.game.status === "playing";
  if (event.format !== "tournament" || !me || me.withdrawn || document.hidden || isPlaying) return;
  if (needsAccount(live.frame)) return;
  const next = Math.max(dealtRound, event.latest_round?.number ?? 0) + 1;
  return roundToPlay() ?? (event.status !== "cancelled" && next <= event.rounds ? next : undefined);
}

function show() {
  const isLeague = live.frame.event.format === "league";
  const rounds = { round: dealtRound, rounds: live.frame.event.rounds };
  byId("deal-name").dataset.title = gettext("Round %(round)s of %(rounds)s", rounds);
  if (isAtTable) showRivals(live.frame);
  else showPanel(live.frame, isLeague ? roundToPlay() : undefined);
  byId("stage").hidden = isAtTable;
  byId("rivals").hidden = !isAtTable;
  byId("rivals").closest(".table")?.classList.toggle("with-rivals", isAtTable);
  document.body.classList.toggle("between-games", !isAtTable);
  byId("event-offline").hidden = !live.isDropped || isAtTable;
  tick();
}

function tick() {
  const { event, me } = live.frame;
  write("event-clock", timeUntil(phaseOf(event).until, live.now));
  roundWaiter.waitFor(roundToAwait());
  const isSoon = Date.parse(event.next_round_at ?? "") - live.now < CALL_BEFORE_MS;
  const isWanted =
    event.format === "tournament" && me && !me.withdrawn && (isSoon || roundToPlay());
  if (isWanted) alertPlayer(gettext("Your round is starting!"));
  else withdrawAlert();
}

/** @param {number} round @param {Game} game @param {Handover} [handover] */
function openGame(round, game, handover) {
  dealtRound = round;
  write("error", "");
  byId("last-result").hidden = true;
  isAtTable = game.status === "playing";
  if (!isAtTable) hideResult(); // the round before may have left its own
  show(); // first, so that the board has its size
  if (!isAtTable) return handover?.socket.close();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close(); // the clock is running
  hidePrompt();
  table.open(game, handover);
}

/** A loss has nothing to celebrate, and the standings say what comes next. @param {Game} game */
function end(game) {
  if (game.id !== table.live?.game.id) return; // the next round came during its celebration
  if (game.status === "won" && !inSheet()) showResult(game, { leave: leaveTable });
  else leaveTable();
}

function leaveTable() {
  if (!table.live) return;
  const { game } = table.live;
  hideResult();
  table.live.close();
  const result = resultInWords({ ...game, home: cardsHome(game) });
  write("last-result", gettext("Your round %(round)s: %(result)s", { round: dealtRound, result }));
  byId("last-result").hidden = false;
  isAtTable = false;
  show();
  byId("event-name").focus();
}

async function play() {
  const round = roundToPlay();
  if (round) openGame(round, await post(`events/${code}/rounds/${round}/games/`));
}

async function join() {
  const name = /** @type {HTMLInputElement | null} */ (document.getElementById("nickname"))?.value;
  await live.post(`events/${code}/join/`, { name });
  byId("event-name").focus();
}

byId("join-form").addEventListener("submit", () => whileBusy(byId("join"), join));
byId("deal-name").dataset.countsDown = "true";
bindRequest(byId("play"), play);
bindDialogs({ welcome: false });
bindResign(table, gettext("Resign? You keep the cards that you have sent home."));
byId("result-leave").addEventListener("click", leaveTable);
document.addEventListener("visibilitychange", tick);
setInterval(tick, TICK_MS);
show();
// A reload in a league's game leads back to it, as the round's socket does in a tournament.
if (first.event.format === "league" && first.me?.playing) whileBusy(byId("play"), play);
