/** The daily's page: starts a game, counts down to the next deal, and shares a result. */

import { postAsPlayer } from "../net/api.js";
import { bindRequest, leaveFor } from "../site/attempt.js";
import { byId } from "../site/dom.js";
import { clock } from "../site/format.js";
import { keepLive } from "../site/live-board.js";
import { bindCopyButton } from "../site/share.js";

const start = document.getElementById("start");
if (start) {
  bindRequest(start, async () => {
    const { day, draw } = start.dataset;
    const game = await postAsPlayer(`daily/${day}/games/`, { draw: Number(draw) });
    await leaveFor(`/games/${game.id}/`);
  });
}

const share = document.getElementById("share");
if (share) {
  const link = location.origin + share.dataset.path;
  bindCopyButton(share, () => `${byId("share-line").textContent} ${link}`);
}

for (const time of document.querySelectorAll("time")) {
  time.textContent = new Date(time.dateTime).toLocaleTimeString([], { timeStyle: "short" });
}

const countdown = byId("countdown");
const { now = "" } = byId("next-deal").dataset;
const { until = "" } = countdown.dataset;
const due = Date.now() + Date.parse(until) - Date.parse(now); // by the server's clock
const tick = () => {
  countdown.textContent = clock(Math.max(0, due - Date.now()));
  if (Date.now() < due) setTimeout(tick, 1000);
  else location.reload();
};
tick();

keepLive();
