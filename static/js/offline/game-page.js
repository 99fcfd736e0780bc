/** The offline table. The service worker also shows it in place of any page that cannot be reached. */

import { byId, pageData, write } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/i18n.js";
/** @import { GameRecord } from "./saved-games.js" */
import { reasonOf } from "../net/api.js";
import { preferences } from "../settings/preferences.js";
import { homePath } from "../settings/view.js";
import { bindDialogs, offerWelcome } from "../table/dialogs.js";
import { NewGameDialog } from "../table/new-game.js";
import { offer, say } from "../table/notices.js";
import { showResult } from "../table/result.js";
import { Table } from "../table/table.js";
import { isServerUp, watchSignal } from "./connectivity.js";
import { newRecord } from "./dealer.js";
import { Referee } from "./local-server.js";
import { stored, synchronise } from "./outbox.js";
import {
  isUnsaved,
  recordOf,
  recordsToSend,
  recordUnderWay,
  refusedRecords,
  unsentRecords,
} from "./saved-games.js";
import { UnsentDialog, whyUnsent } from "./unsent.js";

const PATH = "/offline/";
const UNSAVED = gettext(
  "This browser has no room to keep this game. It is kept only while this page stays open.",
);

const table = new Table((game) => {
  showResult(game);
  showFate();
});
const newGame = new NewGameDialog(start);
const unsent = new UnsentDialog(() => {
  // The table may still be pointing to them.
  if (table.live?.isOpen && refusedRecords().length === 0) table.dismiss();
  checkSignal();
});
/** @type {Referee | undefined} */
let referee;
/** @type {boolean | undefined} In place of another page, it is known to have had none. */
let hasSignal = location.pathname === PATH ? undefined : false;
/** @type {string | undefined} The game whose player has been told that it is not saved. */
let warnedOf;
/** This page is the same for everyone, so it must ask the server who is playing. */
let isOwnerKnown = false;
let hasAskedToPersist = false;

async function checkSignal() {
  const isUp = await isServerUp();
  if (isUp && hasSignal === false) pointToSignal();
  hasSignal = isUp;
  if (isUp && (!isOwnerKnown || recordsToSend().length > 0)) isOwnerKnown = await synchronise();
  showFate();
  unsent.refresh();
}

/** Deals, and ends the game on the table. @param {Record<string, unknown>} request */
async function start(request) {
  const again = request.again ? { number: referee?.record.number } : {};
  const record = await newRecord({ ...request, ...again }, pageData("supply"));
  byId("result", HTMLDialogElement).close();
  const ended = referee;
  open(record);
  ended?.end();
  if (ended) checkSignal();
}

/** @param {GameRecord} record */
function open(record) {
  referee = new Referee(record, afterMove);
  const { state } = referee;
  table.open(state.game, { socket: referee, state });
}

/** The player's usual options may have no winnable deal here, and then any deal will do. */
async function startAsUsual() {
  try {
    await start(preferences.newGame);
  } catch (error) {
    await start({ ...preferences.newGame, deal: "random" });
    say(reasonOf(error));
  }
}

function afterMove() {
  // Not sooner, since a browser may ask the player. It rejects where storage is blocked.
  if (!hasAskedToPersist) navigator.storage.persist().catch(() => {});
  hasAskedToPersist = true;
  const { id = "", isOver } = referee?.record ?? {};
  if (isOver) {
    checkSignal();
  } else if (isUnsaved(id) && warnedOf !== id) {
    warnedOf = id;
    say(UNSAVED);
  }
}

/** Says, with the result, where the game has got to. */
function showFate() {
  const id = referee?.record.id ?? "";
  const game = stored.get(id);
  const review = byId("result-review", HTMLAnchorElement);
  review.hidden = !game;
  if (game) review.href = `/replays/${game.id}/#review`;
  byId("result-unsent").hidden = !unsentRecords().some((record) => record.id === id);
  byId("result-online").hidden = !hasSignal;
  write("result-fate", fateOf(id));
}

/** @param {string} id */
function fateOf(id) {
  const record = recordOf(id);
  if (stored.has(id)) return gettext("This offline game is in your history, unranked.");
  if (!record) return gettext("This offline game has been sent from another tab, or discarded.");
  return isUnsaved(id) ? `${whyUnsent(record)} ${UNSAVED}` : whyUnsent(record);
}

function pointToRefusals() {
  if (!table.live?.isOpen || refusedRecords().length === 0) return;
  table.tell(gettext("This browser holds offline games that the server refused."), {
    [pgettext("verb", "Close")]: () => table.dismiss(),
    [gettext("Unsent games")]: () => unsent.open(),
  });
}

/** Other pages link to the list. The fragment is taken off, so that the link works again. */
function openListIfLinked() {
  if (location.hash !== "#unsent") return;
  history.replaceState(null, "", PATH);
  unsent.open();
}

function pointToSignal() {
  const message = gettext("The signal is back.");
  if (!referee) return offer(message, { [gettext("Try again")]: () => location.reload() });
  if (!table.live?.isOpen) return;
  table.tell(message, {
    [gettext("Play online")]: () =>
      location.pathname === PATH ? location.assign(homePath()) : location.reload(),
    [gettext("Play on")]: () => table.dismiss(),
  });
}

async function takeSeat() {
  offerWelcome();
  const record = recordUnderWay();
  if (record) open(record);
  else await startAsUsual();
}

/** In place of the home page, it says why the player's own game is not there. */
async function standInForHome() {
  await takeSeat();
  if (!table.live?.isOpen || table.live.game.can_finish) return;
  const message = gettext(
    "There is no signal. A game dealt online waits on the server, with its hidden cards. Meanwhile, this offline game is unranked.",
  );
  table.tell(message, { [pgettext("verb", "Close")]: () => table.dismiss() });
}

function standInForPage() {
  offer(gettext("There is no signal, so this page cannot open."), {
    [gettext("Try again")]: () => location.reload(),
    [gettext("Play offline")]() {
      history.replaceState(null, "", PATH);
      takeSeat();
    },
  });
}

async function arrive() {
  const path = location.pathname;
  if (path === PATH) return takeSeat().then(pointToRefusals).then(openListIfLinked);
  return path === homePath() || path.startsWith("/games/") ? standInForHome() : standInForPage();
}

bindDialogs({ welcome: false });
byId("deal-name").dataset.stake = gettext("Offline game · Unranked"); // for the sheet's status bar
byId("new").addEventListener("click", () => newGame.open(table.live?.game));
byId("result-new").addEventListener("click", ({ detail }) => detail < 2 && startAsUsual());
byId("result-again").addEventListener("click", () =>
  start({ ...referee?.record.rules, again: true }),
);
byId("result-unsent").addEventListener("click", () => unsent.open());
addEventListener("hashchange", openListIfLinked);
document.body.classList.remove("unready");

if (isSecureContext) {
  arrive().then(() => watchSignal(checkSignal, () => !hasSignal || recordsToSend().length > 0));
} else {
  byId("new", HTMLButtonElement).disabled = true;
  offer(gettext("Offline play needs HTTPS, which this site does not use."), {});
}
