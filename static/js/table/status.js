/** The table's status display: what game this is, its score, clock and moves. */

/** @import { LiveGame } from "../game/live-game.js" */
/** @import { Game } from "../game/types.js" */
import { byId, write } from "../lib/dom.js";
import { formatScore, formatTime } from "../lib/format.js";
import { gettext, pgettext } from "../lib/i18n.js";
import { preferences } from "../settings/preferences.js";
import { showToast } from "./notices.js";

const CASUAL_KINDS = ["solo", "offline", "daily"];
const URGENT_MS = 120_000;
const NO_SIGNAL_AFTER_MS = 2500;

/** @type {Record<string, string>} */
const SOURCES = {
  random: gettext("Random deal"),
  typed: gettext("Typed deal"),
  practice: pgettext("noun", "Practice"),
};
/** @type {Record<string, string>} */
const WINNABLE = {
  easy: pgettext("kind of deal", "Winnable · easy"),
  medium: pgettext("kind of deal", "Winnable · medium"),
  hard: pgettext("kind of deal", "Winnable · hard"),
};
// Translators: A small warning on a button: pressing it makes the game unranked. Keep it short.
const UNRANKS = gettext("unranks");
const PAUSED = pgettext("the clock's label", "Paused");
// The page's settings for its kind of game. With no title, a game is named by its deal.
const mode = () => byId("deal-name").dataset;
let noSignalTimer = 0;

/** @param {LiveGame} live */
export function showStatus(live) {
  const { game } = live;
  write("deal-name", dealName(game));
  write("deal-terms", rulesInWords(game));
  write("score", formatScore(scoreShown(live), game.rules));
  write("moves", String(game.moves));
  const clockLabel = mode().countsDown ? gettext("Time left") : pgettext("time taken", "Time");
  write("time-label", live.isClockStopped ? PAUSED : clockLabel);
  showClock(live);

  byId("undo", HTMLButtonElement).disabled = !live.canUndo;
  byId("redo", HTMLButtonElement).disabled = !live.nextRedo;
  document.getElementById("give-up")?.toggleAttribute("disabled", game.status !== "playing");
  const warns = game.ranked && speaksOfRanking(game);
  const unranks = warns && mode().peekUnranks === "true";
  const price = game.peek_cost ? `−${game.peek_cost}` : unranks ? UNRANKS : "";
  write("undo-cost", live.canUndo && live.undoPeeks ? price : "");
  byId("hint").hidden = !game.allows_hints;
  byId("hint", HTMLButtonElement).disabled = !live.takesMoves;
  write("hint-cost", warns && live.takesMoves ? UNRANKS : "");
}

/** @param {LiveGame} live */
export function showConnection({ connection, game, isFull, isPaused, isClockStopped }) {
  const isOffline = ["offline", "busy"].includes(connection) && game.status === "playing";
  document.body.classList.toggle("offline", isOffline || game.kind === "offline");
  byId("offline").hidden = !isOffline;
  const notice = isFull
    ? gettext("Reconnecting… No more moves can be made until the server answers.")
    : droppedNotice(connection === "busy", isPaused && !isClockStopped);
  write("offline", notice);
  // Leaving any other kind of game would lose it on time.
  offerOfflineTable(isOffline && connection === "offline" && CASUAL_KINDS.includes(game.kind));
}

/** Waits out a brief drop, and needs the service worker to be installed. @param {boolean} isDown */
function offerOfflineTable(isDown) {
  const notice = byId("no-signal");
  if (isDown) {
    noSignalTimer ||= setTimeout(() => {
      notice.hidden = !navigator.serviceWorker?.controller;
    }, NO_SIGNAL_AFTER_MS);
  } else {
    clearTimeout(noSignalTimer);
    noSignalTimer = 0;
    notice.hidden = true;
  }
}

/** @param {boolean} isBusy @param {boolean} awaitsPause */
function droppedNotice(isBusy, awaitsPause) {
  if (isBusy) {
    return awaitsPause
      ? gettext("The site is busy. Trying again… The clock cannot stop yet.")
      : gettext(
          "The site is busy. Trying again… Your moves are kept, but new cards cannot turn yet.",
        );
  }
  return awaitsPause
    ? gettext("Reconnecting… The clock cannot stop yet.")
    : gettext("Reconnecting… Your moves are kept, but new cards cannot turn yet.");
}

/** @param {LiveGame} live */
export function showClock(live) {
  const [time, ms] = [byId("time"), timeShown(live)];
  const isUrgent = Boolean(mode().countsDown) && live.game.status === "playing" && ms < URGENT_MS;
  if (isUrgent && !time.classList.contains("urgent"))
    showToast(gettext("Under two minutes are left."));
  time.classList.toggle("urgent", isUrgent);
  write("time", formatTime(ms));
}

/** At a shared table only the cards home count. @param {LiveGame} live */
export const scoreShown = ({ game, position }) =>
  position.rules.shared ? position.home : game.score;

/** The time taken, or else the time left. @param {LiveGame} live */
export function timeShown({ game: { ms, clock_at, deadline }, elapsedMs }) {
  const limit = deadline && clock_at ? ms + Date.parse(deadline) - Date.parse(clock_at) : 0;
  return mode().countsDown ? Math.max(0, limit - elapsedMs) : elapsedMs;
}

/** @param {Game} game */
export function dealName({ kind, deal: { number_text, numbering, source, difficulty } }) {
  const number = number_text ?? "";
  const { title } = mode();
  if (title) return title;
  if (kind === "offline") return gettext("Offline deal %(number)s", { number });
  if (numbering === "pysol") return gettext("PySolFC deal %(number)s", { number });
  if (numbering === "greenfelt") return gettext("Green Felt deal %(number)s", { number });
  if (number) return pgettext("noun", "Deal %(number)s", { number });
  return source === "winnable" ? WINNABLE[difficulty ?? ""] : SOURCES[source];
}

/** @param {Game} game */
function rulesInWords(game) {
  const { rules, ranked } = game;
  const scoring = rules.scoring === "vegas" ? [pgettext("scoring", "Vegas")] : [];
  // Translators: The variant: 1 or 3 cards are turned from the stock at a time.
  const draw = gettext("Draw %(draw)s", { draw: rules.draw });
  const ranking = ranked ? pgettext("game status", "Ranked") : pgettext("game status", "Unranked");
  return [draw, ...scoring, ...(speaksOfRanking(game) ? [ranking] : [])].join(" · ");
}

/** The casual table does only if the player has asked for it, and a shared one never. @param {Game} game */
const speaksOfRanking = ({ kind }) =>
  CASUAL_KINDS.includes(kind) ? preferences.showRanking : kind !== "shared";
