/** What a shared table changes around the board: its name, figures and tools, and the others. */

/** @import { Rules } from "../game/types.js" */
/** @import { TableSeat } from "../watch/types.js" */
/** @import { SharedGame } from "./shared-game.js" */
import { CARDS } from "../game/cards.js";
import { byId, make } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/i18n.js";
import { SeatView } from "../watch/seat-view.js";
import { deckMark } from "../watch/small-card.js";

/**
 * @typedef {object} Seating
 * @property {string} code The room's.
 * @property {Rules} rules
 * @property {boolean} isTeam
 * @property {number} decks
 * @property {number} seat The player's, as an index.
 */

export class Surround {
  /** @type {Map<number, SeatView>} The others' tables, by seat index. */
  others = new Map();
  /** A region of its own, so that the others' news does not cut off the player's own move. */
  #news = Object.assign(make("p", "unseen"), { id: "others-news", role: "status" });
  #offline = Object.assign(make("p", "toast", gettext("Reconnecting…")), { hidden: true });
  #teamHome = document.createTextNode("0");

  /** @param {Seating} seating */
  constructor({ rules, isTeam, decks, seat }) {
    document.body.classList.add("shared-table");
    byId("board").dataset.deck = String(seat);
    for (let other = 0; other < decks; other++)
      if (other !== seat) this.others.set(other, new SeatView(other, rules, true));
    const views = [...this.others.values()].map(({ element }) => element);
    byId("rivals").append(make("div", "others", ...views));
    byId("rivals").ariaLabel = gettext("The other players");
    byId("announcer").after(this.#news);
    byId("offline").after(this.#offline);

    const title = isTeam ? gettext("Team game") : gettext("Double Solitaire");
    Object.assign(byId("deal-name").dataset, { title, countsDown: "true" });
    // Translators: Labels how many of the player's cards are on the foundations. Keep it short.
    byId("score-label").replaceChildren(deckMark(seat), " ", pgettext("cards", "Home"));
    const outOf = make("span", "", `/${decks * CARDS.length}`);
    const count = Object.assign(make("dd", "", this.#teamHome, outOf), { id: "team-home" });
    // Translators: Labels how many of all the players' cards are home. Keep it short.
    const team = make("div", "", make("dt", "", pgettext("cards home", "Team")), count);
    if (isTeam) byId("score").closest("dl")?.prepend(team);

    for (const id of ["undo", "redo"]) byId(id).hidden = true;
    byId("resign").lastChild?.replaceWith(gettext("Stop playing"));
    byId("resign").after(...byId("rivals").querySelectorAll(".reactions"));
  }

  /** @param {SharedGame} live @param {TableSeat[]} seats */
  show({ piles }, seats) {
    for (const [seat, view] of this.others) view.show(seats[seat]);
    this.#teamHome.data = String(piles.pile_seats.flat().length);
  }

  /** @param {boolean} isDropped Whether the piles and the others' tables may be out of date. */
  showDropped(isDropped) {
    if (this.#offline.hidden === isDropped) this.#offline.hidden = !isDropped;
  }

  /** To screen readers only. @param {string} news */
  announce(news) {
    this.#news.replaceChildren(make("span", "", news));
  }
}
