/** The end of a race: who won, and what the player can do next. */

/** @import { LiveRace } from "./live-race.js" */
/** @import { Race, Racer } from "./types.js" */
import { bindRequest } from "../forms/requests.js";
import { byId, make, write } from "../lib/dom.js";
import { formatScore, formatTime, rating, signed } from "../lib/format.js";
import { gettext, ngettext, pgettext } from "../lib/i18n.js";
import { get } from "../net/api.js";
import { bindChallengeButton } from "./challenge-button.js";
import { outcomeTitle, whyItEnded } from "./outcome.js";
import { nameplate, standInName } from "./racers.js";
import { hasSeries, seriesAfter, winsOf } from "./series.js";
import { goToRace } from "./start.js";

const FOLLOW_MS = 2500; // within the countdown

/** Only into a rematch that begins while they watch, so that old results stay within reach. */
let mayFollow = false;

/** @param {Race} race */
const rematchHasBegun = (race) => Boolean(race.rematch) && !race.rematch_waiting;

/** @param {LiveRace} live */
export function bindResults(live) {
  mayFollow = !rematchHasBegun(live.race);
  /** @param {object} request */
  const rematch = async (request) => goToRace((await live.ask("rematch", request)).code);
  bindRequest(byId("rematch"), () => rematch({}));
  bindRequest(byId("change-game"), () => rematch({ auto_start: false }));
  bindChallengeButton(byId("challenge-back"), () => live.race.game);
}

/** @param {LiveRace} live */
export function showResults({ race, me }) {
  const isFirstShowing = !byId("results-title").textContent;
  write("results-title", outcomeTitle(race));
  write("results-why", whyItEnded(race));
  write("results-series", seriesAfter(race));
  showTable(race);
  if (isFirstShowing) byId("results-title").focus(); // so that a screen reader reads the result
  write("results-credit", race.players.map(creditNote).join(""));

  const hasBegun = rematchHasBegun(race);
  byId("rematch").hidden = !me || hasBegun || "noRecording" in byId("rematch").dataset;
  write("rematch", rematchLabel(race));
  byId("change-game").hidden = !(me?.host && race.kind === "private") || hasBegun;
  showLink("see-rematch", Boolean(race.rematch) && (hasBegun || !me) && `/race/${race.rematch}/`);
  if (hasBegun && mayFollow) followIntoRematch(race);
  mayFollow = !hasBegun;
  const isRace = race.format === "race";
  write("see-replay", isRace ? gettext("Side by side") : pgettext("noun", "Replay"));
  write("leave-results", isRace ? gettext("New race") : pgettext("a room", "Leave"));
  const recording = race.challenge && race.players.find((racer) => racer !== me)?.game;
  showLink("see-attempts", me && recording ? `/challenge/${recording}/` : false);
  byId("challenge-back").hidden = !(race.challenge && me?.raceable);
  write("results-news", news(race, Boolean(me) && !hasBegun));
}

/** Takes along a watcher, and a player who has joined it on another device. @param {Race} race */
async function followIntoRematch({ rematch, seat, kind }) {
  if (seat === null) {
    // A quick match is public, and its rematch is the pair's own room.
    if (kind === "private") setTimeout(goToRace, FOLLOW_MS, rematch);
  } else if (!document.hidden) {
    const next = await get(`races/${rematch}/`).catch(() => null); // the link to it remains
    const isOnTheWay = byId("rematch").ariaBusy === "true";
    if (next?.seat && !isOnTheWay) goToRace(next.code);
  }
}

/** @param {LiveRace} live */
export function showCalledOff({ race, me }) {
  const absent = race.players.find((racer) => racer.away && racer !== me);
  const why = me?.away
    ? gettext("You were not here for the start.")
    : absent && gettext("%(name)s was not here for the start.", { name: absent.name });
  const isFirstShowing = !byId("called-off-why").textContent;
  write("called-off-why", [why, gettext("Nobody's rating has changed.")].join(" ").trim());
  if (isFirstShowing) byId("called-off-title").focus();
  byId("search-again").hidden = !me;
}

/** @param {Race} race */
function showTable(race) {
  /** @type {[boolean, string, (racer: Racer) => Node | string][]} */
  const all = [
    [race.format !== "team", "#", ({ rank }) => String(rank)],
    [true, gettext("Player"), (racer) => nameAndRating(racer, race)],
    [true, gettext("Result"), resultOf],
    [
      race.format === "race",
      pgettext("noun", "Score"),
      ({ score }) => formatScore(score, race.rules),
    ],
    [
      hasSeries(race),
      pgettext("games of a series", "Wins"),
      (racer) => String(winsOf(racer, race)),
    ],
  ];
  const columns = all.filter(([isShown]) => isShown);
  /** @param {string} title */
  const width = (title) => (title === gettext("Player") ? "wide" : "");
  const byRank = race.players.toSorted((a, b) => (a.rank ?? 0) - (b.rank ?? 0));
  const rows = byRank.map((racer) => {
    const cells = columns.map(([, title, cell]) => make("td", width(title), cell(racer)));
    return make("tr", racer.seat === race.seat ? "mine" : "", ...cells);
  });
  byId("results-columns").replaceChildren(
    ...columns.map(([, title]) => make("th", width(title), title)),
  );
  byId("results-rows").replaceChildren(...rows);
}

/** @param {Racer} racer @param {Race} race */
function nameAndRating(racer, race) {
  const plate = nameplate(racer, race);
  if (racer.rating === null || racer.rating_change === null) return plate;
  const text = gettext("Rating %(rating)s (%(change)s)", {
    rating: rating(racer.rating, racer.provisional),
    change: signed(racer.rating_change),
  });
  return make("div", "", plate, make("div", "quiet", text));
}

/** @param {Racer} racer */
function resultOf({ status, ms, home }) {
  // Translators: How many cards a racer brought to the foundations.
  const cards = ngettext("%(count)s card", "%(count)s cards", home);
  return status === "won" ? formatTime(ms) : cards;
}

/** @param {Racer} racer */
function creditNote(racer) {
  const home = racer.home_before_credit;
  if (home === null) return "";
  return ngettext(
    "%(name)s had %(count)s card home when the race ended, and was credited with the rest of its game.",
    "%(name)s had %(count)s cards home when the race ended, and was credited with the rest of its game.",
    home,
    { name: standInName(racer) },
  );
}

/** @param {Race} race */
function rematchLabel(race) {
  if (race.challenge) return pgettext("a challenge", "Try again");
  if (race.kind === "recording") return gettext("Another recording");
  if (race.best_of > 1 && !race.series_winners) return gettext("Next game");
  return race.rematch ? gettext("Join the rematch") : pgettext("button", "Rematch");
}

/** @param {Race} race @param {boolean} offersRematch */
function news(race, offersRematch) {
  const sentences = [
    race.voided && gettext("An operator has voided this race."),
    race.rated &&
      !race.voided &&
      gettext(
        "A rating follows your own time or cards home, so it can fall in first place and rise in second.",
      ),
    race.unrated_because === "no_moves" && gettext("Nobody moved, so this race is unrated."),
    race.unrated_because === "met_already" &&
      gettext("This race is unrated: a pair is rated twice in 24 hours at most."),
    race.rematch_waiting && gettext("A rematch is waiting."),
    offersRematch && race.kind === "quick" && gettext("Rematches are unrated."),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {string} id @param {string | false} url */
function showLink(id, url) {
  const link = byId(id, HTMLAnchorElement);
  link.hidden = !url;
  if (url) link.href = url;
}
