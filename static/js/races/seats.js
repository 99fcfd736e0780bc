/** The lobby's list of players, and the host's means to remove one and to let them back in. */

/** @import { LiveRace } from "./live-race.js" */
/** @import { Racer } from "./types.js" */
import { bindRequest, tryRequest } from "../forms/requests.js";
import { byId, make, write } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/i18n.js";
import { localName } from "../lib/names.js";
import { call, get } from "../net/api.js";
import { showToast } from "../table/notices.js";
import { nameplate } from "./racers.js";
import { winsOf } from "./series.js";

/** @typedef {{seat: number, name: string}} Removed */

export class Seats {
  #dialog = byId("remove-dialog", HTMLDialogElement);
  /** @type {Racer | undefined} Whom the dialog asks about. */
  #asked;
  /** @type {Map<string, HTMLElement>} By all that each shows, so that a button keeps the focus. */
  #rows = new Map();
  /** The seats for which the list of removed players was last fetched. */
  #fetchedFor = "";
  #fetches = 0;
  #live;
  #remove;

  /** @param {LiveRace} live @param {(seat: number) => Promise<unknown>} remove */
  constructor(live, remove) {
    this.#live = live;
    this.#remove = remove;
    byId("confirm-remove").addEventListener("click", () => {
      const asked = this.#asked;
      this.#asked = undefined;
      this.#dialog.close();
      if (asked) tryRequest(() => this.#vacate(asked));
    });
  }

  show() {
    const { race, me } = this.#live;
    const list = byId("seats");
    const rows = race.players.map((racer) => {
      const key = JSON.stringify([racer, me?.seat, me?.host, race.series]);
      return /** @type {const} */ ([key, this.#rows.get(key) ?? this.#row(racer)]);
    });
    const old = this.#rows;
    this.#rows = new Map(rows);
    for (const [key, row] of old) if (!this.#rows.has(key)) row.remove();
    rows.forEach(([, row], index) => {
      if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
    });
    if (!me?.host || !race.players.some(({ seat }) => seat === this.#asked?.seat)) this.close();
    this.#updateRemoved();
  }

  /** A modal dialog would keep the player from the table. */
  close() {
    this.#dialog.close();
  }

  /** @param {Racer} racer */
  #row(racer) {
    const { race, me } = this.#live;
    const isHere = racer.connected && !racer.away;
    const item = make("li", isHere ? "here" : "", nameplate(racer, race));
    if (racer.host) item.append(make("span", "tag", pgettext("player label", "Host")));
    if (race.series.played > 0) {
      const wins = pgettext("games of a series", "Wins: %(games)s", { games: winsOf(racer, race) });
      item.append(make("span", "wins", wins));
    }
    if (!isHere) item.append(make("span", "quiet", pgettext("player label", "away")));
    if (me?.host && racer !== me) item.append(this.#removeButton(racer));
    return item;
  }

  /** A bot goes without a question, since it is as easily added again. @param {Racer} racer */
  #removeButton(racer) {
    const { name } = racer;
    const button = make("button", "link", pgettext("a player from a room", "Remove"));
    button.ariaLabel = pgettext("a player from a room", "Remove %(name)s", { name });
    bindRequest(button, async () => {
      if (racer.label === "bot") return this.#vacate(racer);
      this.#asked = racer;
      write("remove-title", gettext("Remove %(name)s from the room?", { name }));
      this.#dialog.showModal();
    });
    return button;
  }

  /** @param {Racer} racer */
  async #vacate({ seat }) {
    await this.#remove(seat);
    byId("seats").focus(); // the button that had it is gone
  }

  async #updateRemoved() {
    const { race, me } = this.#live;
    const seats = me?.host && race.has_removed ? race.players.map(({ seat }) => seat).join() : "";
    if (seats === this.#fetchedFor) return;
    this.#fetchedFor = seats;
    const fetch = ++this.#fetches;
    try {
      const removed = seats ? (await get(`races/${race.code}/removed/`)).results : [];
      if (fetch === this.#fetches) this.#showRemoved(removed);
    } catch {
      this.#fetchedFor = ""; // the next frame tries again
    }
  }

  /** @param {Removed[]} removed */
  #showRemoved(removed) {
    byId("removed").hidden = removed.length === 0;
    byId("removed").replaceChildren(...removed.map((each) => this.#removedRow(each)));
  }

  /** @param {Removed} removed */
  #removedRow({ seat, name: stored }) {
    const name = localName(stored);
    const button = make("button", "link", gettext("Let back in"));
    button.ariaLabel = gettext("Let back in: %(name)s", { name });
    bindRequest(button, async () => {
      const url = `/api/v1/races/${this.#live.race.code}/removed/${seat}/`;
      this.#showRemoved((await call("DELETE", url)).results);
      showToast(gettext("%(name)s can join again.", { name }));
      byId("seats").focus();
    });
    const plate = make("span", "nameplate", make("bdi", "", name));
    return make("li", "", plate, pgettext("player label", "removed"), button);
  }
}
