/** The end of a race: who won, and what the player can do next. */

/** @import { LiveRace } from "./live-race.js" */
/** @import { Race, Racer } from "./types.js" */
import { bindRequest } from "../forms/requests.js";
import { byId, write } from "../lib/dom.js";
import { gettext, ngettext, pgettext } from "../lib/i18n.js";
import { bindChallengeButton } from "./challenge-button.js";
import { resultRows, standInName } from "./racers.js";
import { goToRace } from "./start.js";

/** @param {LiveRace} live */
export function bindResults(live) {
  bindRequest(byId("rematch"), async () => goToRace((await live.ask("rematch")).code));
  bindChallengeButton(byId("challenge-back"), () => live.race.game);
}

/** @param {LiveRace} live */
export function showResults({ race, me }) {
  const winners = race.players.filter(({ rank }) => rank === 1);
  const title =
    winners[0] === me
      ? gettext("You won the race!")
      : gettext("%(name)s wins", { name: winners[0].name });
  const isFirstShowing = !byId("results-title").textContent;
  write("results-title", winners.length > 1 ? pgettext("race result", "A tie") : title);
  byId("results-rows").replaceChildren(...resultRows(race));
  if (isFirstShowing) byId("results-title").focus(); // so that a screen reader reads the result
  write("results-credit", race.players.map(creditNote).join(""));

  const hasBegun = Boolean(race.rematch) && !race.rematch_waiting;
  byId("rematch").hidden = !me || hasBegun;
  write("rematch", rematchLabel(race));
  showLink("see-rematch", hasBegun && `/race/${race.rematch}/`);
  const recording = race.challenge && race.players.find((racer) => racer !== me)?.game;
  showLink("see-attempts", me && recording ? `/challenge/${recording}/` : false);
  byId("challenge-back").hidden = !(race.challenge && me?.raceable);
  write("results-news", news(race, Boolean(me) && !hasBegun));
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
