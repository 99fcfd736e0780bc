/** The race page: quick match, a room for friends, or a race against a bot or a recording. */

import { call, get, postAsPlayer } from "../net/api.js";
import { goToRace, startRace } from "../race/start.js";
import { attempt, bindRequest } from "../site/attempt.js";
import { byId, write } from "../site/dom.js";
import { clock } from "../site/format.js";

const POLL_MS = 700;
const OFFER_STAND_INS_MS = 5000;

let searchingSince = 0;
const draw = () => Number(new FormData(byId("draw", HTMLFormElement)).get("draw"));

/** @param {boolean} searching */
function show(searching) {
  searchingSince = searching ? Date.now() : 0;
  byId("searching").hidden = !searching;
  byId("find").hidden = searching;
  byId("nobody").hidden = true;
  byId("draw").inert = searching;
}

async function search() {
  let ticket = await postAsPlayer("quick-match/", { draw: draw() });
  show(true);
  byId("cancel").focus();
  const since = searchingSince;
  while (ticket.queued && searchingSince === since) {
    write("waited", clock(Date.now() - since));
    byId("nobody").hidden = Date.now() - since < OFFER_STAND_INS_MS;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    // A hidden page stops polling, so that nobody is paired with a player who is not looking.
    if (!document.hidden) ticket = await get("quick-match/").catch(() => ticket);
  }
  if (ticket.race) goToRace(ticket.race);
  else if (searchingSince === since) show(false);
}

/** @returns {Promise<boolean>} False if a match was already made, which cannot be cancelled. */
async function cancel() {
  if (!searchingSince) return true;
  show(false);
  const { race } = await call("DELETE", "/api/v1/quick-match/");
  if (race) goToRace(race);
  return !race;
}

/** @param {object} request */
const cancelAndStart = async (request) =>
  (await cancel()) && startRace({ draw: draw(), ...request });

byId("find").addEventListener("click", () => searchingSince || attempt(search));
bindRequest(byId("cancel"), cancel);
bindRequest(byId("create"), () => cancelAndStart({}));
for (const button of document.querySelectorAll("button")) {
  const { against, level } = button.dataset;
  if (against) bindRequest(button, () => cancelAndStart({ against, level }));
}
addEventListener("pagehide", () => cancel().catch(() => {}));
