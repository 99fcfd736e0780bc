/** The daily's page: starts a game, counts down to the next deal, and shares a result. */

import { bindRequest } from "../forms/requests.js";
import { bindCopyButton } from "../lib/copy-button.js";
import { byId } from "../lib/dom.js";
import { delayOfExtras } from "../lib/extras.js";
import { formatTime } from "../lib/format.js";
import { ServerClock } from "../net/server-clock.js";
import { keepLive } from "../rankings/live-board.js";
import { goToStart } from "../table/start-intent.js";

const RELOADS_SPREAD_MS = 60_000;

const start = document.getElementById("start");
if (start) {
  const { day, draw } = start.dataset;
  bindRequest(start, () => goToStart(`/daily/${day}/play/?draw=${draw}`));
}

const share = document.getElementById("share");
if (share) {
  const link = location.origin + share.dataset.path;
  bindCopyButton(share, () => `${byId("share-line").textContent} ${link}`);
}

const countdown = byId("countdown");
const server = new ServerClock(byId("next-deal").dataset.now);
const due = Date.parse(countdown.dataset.until ?? "");
const tick = () => {
  countdown.textContent = formatTime(Math.max(0, due - server.now));
  if (server.now < due) setTimeout(tick, 1000);
  else announceNewDeal();
};
tick();

/** Every open tab gets here at once, so each reloads after a random delay, if visible. */
function announceNewDeal() {
  byId("next-deal").hidden = true;
  byId("new-deal").hidden = false;
  let timer = 0;
  function reloadWhileVisible() {
    clearTimeout(timer);
    if (!document.hidden) timer = setTimeout(reload, Math.random() * RELOADS_SPREAD_MS);
  }
  const reload = () => start?.ariaBusy === "true" || location.reload(); // not during Start
  document.addEventListener("visibilitychange", reloadWhileVisible);
  reloadWhileVisible();
}

setTimeout(keepLive, delayOfExtras(0)); // in a rush, most have pressed Start by then
