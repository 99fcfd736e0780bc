/** A finished shared table, move by move in the order that the server took them. */

/** @import { Moment, TableReplay } from "../watch/timeline.js" */
/** @import { Race } from "./types.js" */
import { moveInWords } from "../game/words.js";
import { byId, write } from "../lib/dom.js";
import { formatTime } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
import { get, reasonOf } from "../net/api.js";
import { Playback } from "../replay/playback.js";
import { pace } from "../settings/motion.js";
import { TablesView } from "../watch/tables-view.js";
import { frameOf, momentsOf } from "../watch/timeline.js";
import { withLocalNames } from "./names.js";
import { outcomeTitle } from "./outcome.js";

// Browsers limit how often a page may write its history.
const KEEP_PLACE_MS = 1000;

/** @param {TableReplay} replay @param {Race} race */
function play(replay, race) {
  const names = race.players.map(({ name }) => name);
  const moments = momentsOf(replay);
  moments.push(moments[moments.length - 1]); // a step of its own, for the outcome
  const view = new TablesView(byId("tables"), replay.rules, names.length, race.format);
  let shown = 0;
  const playback = new Playback((step, isAutoplay) => {
    const moment = moments[step];
    const caption = step === moments.length - 1 ? outcomeTitle(race) : captionOf(moment, names);
    write("time", formatTime(moment.ms));
    // Spoken for a step that the viewer takes, unless the scrubber says it.
    const isQuiet = isAutoplay || document.activeElement === byId("scrubber");
    byId("caption").ariaLive = isQuiet ? "off" : "polite";
    write("caption", caption);
    byId("scrubber").ariaValueText = `${formatTime(moment.ms)} ${caption}`;
    view.show(frameOf(moment, names), step === shown + 1);
    shown = step;
  });
  const times = moments.map(({ ms }) => ms);
  const stepBeforeReload = history.state?.step;
  playback.load(times, stepBeforeReload ?? 0);
  if (!stepBeforeReload && pace()) playback.play();
  setInterval(() => history.replaceState({ step: playback.step }, ""), KEEP_PLACE_MS);
}

/** @param {Moment} moment @param {string[]} names */
function captionOf({ last }, names) {
  if (!last) return gettext("The cards are dealt.");
  const name = names[last.seat];
  if (last.move === "R") return gettext("%(name)s has stopped.", { name });
  // Translators: A player and their move, as "Ann: 7 of hearts to column 3".
  return gettext("%(name)s: %(move)s", { name, move: moveInWords(last.move) });
}

async function load() {
  byId("failed").hidden = true;
  const route = `races/${byId("tables").dataset.code}/`;
  const found = await Promise.all([get(`${route}replay/`), get(route)]).catch((error) => {
    byId("failed").hidden = false;
    write("failure", reasonOf(error));
  });
  if (found) play(found[0], withLocalNames(found[1]));
}

byId("retry").addEventListener("click", load);
load();
