/** The room's screen for a watcher, and for a player whose own game is over while others play on. */

/** @import { LiveRace } from "./live-race.js" */
import { byId, write } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { OpenTables } from "./open-tables.js";
import { showProgress } from "./racers.js";
import { closedTablesInWords, placeInWords, standingInWords } from "./watch-words.js";

export class Watching {
  #live;
  #tables;
  #wasOn = false;

  /** @param {LiveRace} live @param {() => void} changed It must call `show`. */
  constructor(live, changed) {
    this.#live = live;
    this.#tables = new OpenTables(byId("watching-tables"), changed);
  }

  get isDropped() {
    return this.#tables.isDropped;
  }

  /** @param {boolean} isOn Whether this is the screen that the page shows. */
  show(isOn) {
    const { race, me } = this.#live;
    const isDone = Boolean(me) && me?.status !== "playing";
    this.#tables.show(race, !me || (isOn && isDone));
    const { isShown } = this.#tables;
    byId("stage").classList.toggle("with-tables", isShown);
    byId("watching-list").hidden = isShown;
    byId("log-in-to-race").hidden = Boolean(me) || document.body.dataset.player === "account";
    write("watching-title", me ? gettext("Waiting for the others") : gettext("You are watching"));
    // A team's count changes with every card, which is too often to speak.
    byId("watching-standing").ariaLive = race.format === "team" ? "off" : "polite";
    write("watching-standing", standingInWords(race, me));
    write("watching-closed", closedTablesInWords(race) || this.#tables.refusal);
    write("result-place", placeInWords(race, me));
    // The table that had the focus is gone.
    if (isOn && isDone && !this.#wasOn) byId("watching-title").focus();
    this.#wasOn = isOn && isDone;
  }

  /** @param {string} timeLeft */
  tick(timeLeft) {
    const { race, now } = this.#live;
    write("watching-time", timeLeft);
    if (this.#tables.isShown) this.#tables.showRacers(race, now);
    else showProgress(byId("watching-list"), race, now);
  }
}
