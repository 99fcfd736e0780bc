/** @import { SeatView } from "../watch/seat-view.js" */
/** @import { TableFrame } from "../watch/types.js" */
/** @import { Race, Racer } from "./types.js" */
import { make } from "../lib/dom.js";
import { formatTime } from "../lib/format.js";
import { pgettext } from "../lib/i18n.js";
import { TableFeed } from "../watch/table-feed.js";
import { TablesView } from "../watch/tables-view.js";
import { freshReaction, nameplate } from "./racers.js";

/** A race's live tables, for a watcher's page or a wall. It is connected only while they are wanted. */
export class OpenTables {
  /** @type {TableFeed | undefined} */
  #feed;
  /** @type {TablesView | undefined} */
  #view;
  #element;
  #changed;

  /**
   * @param {HTMLElement} element A `.tables`, which is hidden while there is nothing to show.
   * @param {() => void} changed Called when the cards or the connection change. It must call `show`.
   */
  constructor(element, changed) {
    this.#element = element;
    this.#changed = changed;
  }

  get isShown() {
    return !this.#element.hidden;
  }

  get isDropped() {
    return this.#feed?.isDropped ?? false;
  }

  get refusal() {
    return this.#feed?.refusal ?? "";
  }

  /** @param {Race} race @param {boolean} isWanted */
  show(race, isWanted) {
    // The countdown is the time to connect, so that the cards are there at the start.
    if (isWanted && race.sees_tables && ["countdown", "running"].includes(race.status)) {
      this.#feed ??= new TableFeed(race.code, this.#changed);
    } else {
      this.#feed?.close();
      this.#feed = undefined;
    }
    const frame = race.status === "running" && this.#feed?.frame;
    this.#element.hidden = !frame;
    if (frame) {
      this.#view ??= this.#newView(race, frame);
      this.#view.show(frame);
    } else if (this.#view) {
      this.#view = undefined;
      this.#element.replaceChildren();
    }
  }

  /** @param {Race} race @param {number} now */
  showRacers(race, now) {
    showRacersOn(this.#view?.seats.entries() ?? [], race, now);
  }

  /** @param {Race} race @param {TableFrame} frame */
  #newView({ rules, format, seat: mine }, { seats }) {
    const view = new TablesView(this.#element, rules, seats.length, format);
    // A racer has seen how their own game ended. At a shared table, their cards are part of the game.
    const own = seats.findIndex(({ seat }) => seat === mine);
    if (format === "race" && own >= 0) view.leaveOut(own);
    return view;
  }
}

/**
 * Adds what only the race knows to each table's heading.
 * @param {Iterable<[number, SeatView]>} views By seat index. @param {Race} race @param {number} now
 */
export function showRacersOn(views, race, now) {
  for (const [index, { extras }] of views) {
    const fresh = make("span", "", ...extrasOf(race.players[index], race, now));
    if (!extras.firstChild?.isEqualNode(fresh)) extras.replaceChildren(fresh);
  }
}

/** @param {Racer} racer @param {Race} race @param {number} now */
function extrasOf(racer, race, now) {
  const tags = [...nameplate(racer, race).querySelectorAll(".tag")];
  const { status, connected, ms } = racer;
  const notes = {
    won: race.format === "race" ? formatTime(ms) : "",
    playing: connected ? "" : pgettext("racer's status", "Offline"),
    lost: "",
  };
  const reaction = make("span", "seat-reaction", freshReaction(racer, now));
  return [...tags, make("span", "seat-note", notes[status]), reaction];
}
