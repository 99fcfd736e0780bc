/** The offline table. The service worker also shows it in place of any page that cannot be reached. */

/** @import { GameRecord } from "../offline/records.js" */
import { reasonOf } from "../net/api.js";
import { newRecord } from "../offline/dealer.js";
import { answers, sendEnded } from "../offline/outbox.js";
import { hasEndedGames, isUnsaved, recordOf, recordUnderWay } from "../offline/records.js";
import { Referee } from "../offline/referee.js";
import { isServerUp, watchSignal } from "../offline/signal.js";
import { homePath } from "../sheet/view.js";
import { byId, pageData, write } from "../site/dom.js";
import { gettext, pgettext } from "../site/i18n.js";
import { preferences } from "../site/preferences.js";
import { bindDialogs, offerWelcome } from "../table/dialogs.js";
import { NewGameDialog } from "../table/new-game.js";
import { offer, say } from "../table/notices.js";
import { showResult } from "../table/result.js";
import { Table } from "../table/table.js";

const PATH = "/offline/";
const UNSAVED = gettext(
  "This browser has no room to keep this game. It is kept only while this page stays open.",
);

const table = new Table((game) => {
  showResult(game);
  showFate();
});
const newGame = new NewGameDialog(start);
/** @type {Referee | undefined} */
let referee;
/** @type {boolean | undefined} In place of another page, it is known to have had none. */
let hasSignal = location.pathname === PATH ? undefined : false;
/** @type {string | undefined} The game whose player has been told that it is not saved. */
let warnedOf;

async function checkSignal() {
  const isUp = await isServerUp();
  if (isUp && hasSignal === false) pointToSignal();
  hasSignal = isUp;
  if (isUp && hasEndedGames()) await sendEnded();
  showFate();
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
  const answer = answers.get(id);
  const review = byId("result-review", HTMLAnchorElement);
  review.hidden = typeof answer !== "object";
  if (typeof answer === "object") review.href = `/replays/${answer.id}/#review`;
  byId("result-online").hidden = !hasSignal;
  write("result-fate", typeof answer === "string" ? answer : fateOf(id));
}

/** @param {string} id */
function fateOf(id) {
  if (isUnsaved(id)) return UNSAVED;
  if (answers.has(id)) return gettext("This offline game is in your history, unranked.");
  if (!recordOf(id)) return gettext("Another tab has sent this offline game to the server.");
  return gettext("This offline game is unranked. It goes to your history when the signal returns.");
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
  if (path === PATH) return takeSeat();
  return path === homePath() || path.startsWith("/games/") ? standInForHome() : standInForPage();
}

bindDialogs({ welcome: false });
byId("deal-name").dataset.stake = gettext("Offline game · Unranked"); // for the sheet's status bar
byId("new").addEventListener("click", () => newGame.open(table.live?.game));
byId("result-new").addEventListener("click", ({ detail }) => detail < 2 && startAsUsual());
byId("result-again").addEventListener("click", () =>
  start({ ...referee?.record.rules, again: true }),
);
document.body.classList.remove("unready");

if (isSecureContext) {
  arrive().then(() => watchSignal(checkSignal, () => !hasSignal || hasEndedGames()));
} else {
  byId("new", HTMLButtonElement).disabled = true;
  offer(gettext("Offline play needs HTTPS, which this site does not use."), {});
}
