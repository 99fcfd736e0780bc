/** The lobby's options form. It shows the host's unsaved choices, and otherwise the server's. */

/** @import { Race } from "./types.js" */
import { byId } from "../lib/dom.js";
import { pgettext } from "../lib/i18n.js";
import { optionsIn, usualLimit } from "../table/options.js";

export class RoomOptions {
  #form = byId("room-options", HTMLFormElement);
  #unsaved = 0;
  #latest;

  /**
   * @param {Race} race
   * @param {(options: object) => Promise<Race | undefined>} save Returns nothing if it failed.
   */
  constructor(race, save) {
    this.#latest = race;
    this.#form.addEventListener("change", async () => {
      const form = new FormData(this.#form);
      this.#unsaved++;
      const saved = await save({ ...optionsIn(form), seconds: Number(form.get("seconds")) });
      this.#unsaved--;
      this.show(saved ?? this.#latest);
    });
  }

  /** @param {Race} race From a frame or from a save's answer, which can arrive out of order. */
  show(race) {
    if (Date.parse(race.changed_at) >= Date.parse(this.#latest.changed_at)) this.#latest = race;
    const { rules, seconds, players, seat } = this.#latest;
    const isHost = players.some((racer) => racer.host && racer.seat === seat);
    for (const field of this.#form.querySelectorAll("select")) field.disabled = !isHost;
    if (this.#unsaved > 0) return;

    const { draw, scoring, max_recycles } = rules;
    const limit = String(max_recycles ?? "unlimited");
    const isUsual = max_recycles === usualLimit(rules);
    const recycles = isUsual && this.#field("recycles").value !== limit ? "default" : limit;
    for (const [name, value] of Object.entries({ draw, scoring, recycles, seconds }))
      this.#select(name, String(value));
  }

  /** @param {string} name @param {string} value */
  #select(name, value) {
    const field = this.#field(name);
    if (field.value === value) return; // so that an open list is not disturbed
    field.value = value;
    if (field.value) return;
    // A program made the room, with a value that the form does not offer.
    const label = name === "seconds" ? pgettext("seconds", "%(count)s s", { count: value }) : value;
    field.add(new Option(label, value, true, true));
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLSelectElement} */ (this.#form.elements.namedItem(name));
  }
}
