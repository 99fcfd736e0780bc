/** Until a race begins, tells the server whether the player is looking at it. */

/** @import { LiveRace } from "./live-race.js" */
/** @import { Race } from "./types.js" */
import { gettext } from "../lib/i18n.js";
import { alertPlayer, withdrawAlert } from "./alert.js";

const RETRY_MS = 1000;

/** @param {LiveRace} live */
export function reportAttendance(live) {
  let unanswered = 0;
  async function report() {
    const { race, me, isClosed } = live;
    if (!me || isClosed || !(race.status === "waiting" || race.call_off_at)) return;
    unanswered++;
    await live.ask("ready", { ready: !document.hidden }).catch(() => {});
    unanswered--;
  }
  document.addEventListener("visibilitychange", report);
  // A report can be lost, or overwritten by one from a page that is closing.
  setInterval(() => live.me?.away && !document.hidden && !unanswered && report(), RETRY_MS);
  report();
}

/**
 * Alerts a player who is in another tab to whatever now needs them.
 * @param {LiveRace} live @param {Race} [before] None when the page has just opened.
 */
export function alertIfNeeded({ race, me }, before) {
  if (me?.status !== "playing" || race.status === "finished") withdrawAlert();
  else if (race.call_off_at) alertPlayer(gettext("Rival found!"));
  else if (race.status === "waiting") {
    const hasGrown = before && race.players.length > before.players.length;
    if (hasGrown) alertPlayer(gettext("A player has joined!"));
  } else if (before?.status !== "running") alertPlayer(gettext("Your race is on!"));
}
