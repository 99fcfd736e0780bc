/** Together's page: what is on, quick match, a room for friends, and races against a bot or a recording. */

/** @import { Search } from "./search.js" */
import { bindRequest, navigateTo, whileBusy } from "../forms/requests.js";
import { byId, write } from "../lib/dom.js";
import { post } from "../net/api.js";
import { cancelSearch, searchProgress, startSearch, watchSearch } from "./search.js";
import { startRace } from "./start.js";
import { watchWhatsOn } from "./whats-on.js";

const OFFER_STAND_INS_MS = 5000;

const drawChoice = /** @type {RadioNodeList} */ (
  byId("draw", HTMLFormElement).elements.namedItem("draw")
);
const draw = () => Number(drawChoice.value);

/** @param {Search} [search] */
function showSearch(search) {
  const hasBegun = search && byId("searching").hidden;
  const isCancelled = !search && document.activeElement === byId("cancel");
  byId("searching").hidden = !search;
  byId("find").hidden = Boolean(search);
  byId("draw").inert = Boolean(search);
  byId("nobody").hidden = !search || !isInVain(search);
  if (search) {
    write("waited", searchProgress(search));
    drawChoice.value = String(search.draw);
  }
  offerRecordings();
  if (hasBegun) byId("cancel").focus();
  if (isCancelled) byId("find").focus();
}

/** @param {Search} search */
const isInVain = ({ since, isDropped, isFound }) =>
  !isDropped && !isFound && Date.now() - since >= OFFER_STAND_INS_MS;

/** Shows the offers of a recording only if there is one of the chosen draw. */
function offerRecordings() {
  for (const offer of document.querySelectorAll("[data-recorded-draws]"))
    if (offer instanceof HTMLElement)
      offer.hidden = !offer.dataset.recordedDraws?.includes(drawChoice.value);
}

/** Invites a friend to the player's room, or to a new one, and goes there. @param {DOMStringMap} button */
async function invite({ invite: player, room }) {
  if (!(await cancelSearch())) return;
  const race = room ?? (await post("races/", { draw: draw() })).code;
  await post("invitations/", { player, race });
  await navigateTo(`/race/${race}/#invited`);
}

/**
 * Any error shows beside the button, as on a phone the rest of the page is off the screen.
 * @param {HTMLElement} button @param {() => Promise<unknown>} request
 */
const beside = (button, request) => () => {
  button.closest(".panel")?.append(byId("error"));
  return request();
};

/** @param {HTMLElement} button @param {() => Promise<unknown>} request */
const bind = (button, request) => bindRequest(button, beside(button, request));

/** @param {object} request */
const cancelAndStart = async (request) =>
  (await cancelSearch()) && startRace({ draw: draw(), ...request });

const tableLevel = () => byId("table-level").querySelector("select")?.value;

bind(byId("find"), () => startSearch(draw()));
bind(byId("cancel"), cancelSearch);
bind(byId("create"), () => cancelAndStart({}));
for (const button of document.querySelectorAll("button")) {
  const { against, level, format } = button.dataset;
  if (format) bind(button, () => cancelAndStart({ against, format, level: tableLevel() }));
  else if (against) bind(button, () => cancelAndStart({ against, level }));
}
// The buttons in these lists come and go.
byId("now").addEventListener("click", ({ target, detail }) => {
  if (!(target instanceof HTMLButtonElement) || detail > 1) return;
  const { dataset } = target;
  const request = () => (dataset.find ? startSearch(Number(dataset.find)) : invite(dataset));
  whileBusy(target, beside(target, request));
});
byId("draw").addEventListener("change", offerRecordings);
addEventListener("pageshow", offerRecordings); // the browser may have restored the choice
watchSearch(showSearch);
watchWhatsOn();

// "Search again", from a race that was called off.
const again = location.hash.match(/^#find-([13])$/);
if (again) {
  history.replaceState(null, "", location.pathname);
  drawChoice.value = again[1];
  byId("find").click();
}
