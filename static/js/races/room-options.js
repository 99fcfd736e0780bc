/** The lobby's options form. It shows the host's unsaved choices, and otherwise the server's. */

/** @import { Race } from "./types.js" */
import { byId } from "../lib/dom.js";
import { pgettext } from "../lib/i18n.js";
import { optionsIn, usualLimit } from "../table/options.js";

export class RoomOptions {
  #form = byId("room-options", HTMLFormElement);
  #unsaved = 0;
  /** @type {Set<string>} Fields changed here since all was last saved. No others are sent, since
   * the host may have changed those on another device. */
  #changed = new Set();
  #latest;
  #save;

  /**
   * @param {Race} race
   * @param {(options: object) => Promise<Race | undefined>} save Returns nothing if it failed.
   */
  constructor(race, save) {
    this.#latest = race;
    this.#save = save;
    this.#form.addEventListener("change", ({ target }) => {
      const { name } = /** @type {HTMLInputElement} */ (target);
      // A rematch must not start by itself while its host is choosing.
      if (name !== "auto_start") this.#input("auto_start").checked = false;
      this.#changed.add(name === "recycles" ? "max_recycles" : name);
      this.#submit();
    });
  }

  /** For the host's changes that are not in this form. */
  async stopAutoStart() {
    if (!this.#input("auto_start").checked) return;
    this.#input("auto_start").checked = false;
    await this.#submit();
  }

  /** @param {Race} race From a frame or from a save's answer, which can arrive out of order. */
  show(race) {
    if (Date.parse(race.changed_at) >= Date.parse(this.#latest.changed_at)) this.#latest = race;
    const { rules, seconds, players, seat, format, best_of, difficulty } = this.#latest;
    const isHost = players.some((racer) => racer.host && racer.seat === seat);
    for (const field of this.#form.querySelectorAll("select")) field.disabled = !isHost;
    for (const field of this.#form.querySelectorAll("input")) field.disabled = !isHost;
    byId("auto-start").hidden = !(isHost && this.#latest.is_rematch);
    if (this.#unsaved > 0) return;

    byId("race-options").hidden = format !== "race";
    /** @type {RadioNodeList} */ (this.#form.elements.namedItem("format")).value = format;
    this.#input("open_tables").checked = this.#latest.open_tables;
    this.#input("auto_start").checked = this.#latest.auto_start;
    const { draw, scoring, max_recycles } = rules;
    const limit = String(max_recycles ?? "unlimited");
    const isUsual = max_recycles === usualLimit(rules);
    const recycles = isUsual && this.#field("recycles").value !== limit ? "default" : limit;
    const chosen = { draw, scoring, recycles, seconds, best_of, difficulty: difficulty ?? "" };
    for (const [name, value] of Object.entries(chosen)) this.#select(name, String(value));
  }

  async #submit() {
    this.#unsaved++;
    const saved = await this.#save(this.#changes());
    if (--this.#unsaved === 0) this.#changed.clear();
    this.show(saved ?? this.#latest);
  }

  #changes() {
    const form = new FormData(this.#form);
    const [format, rules] = [form.get("format"), optionsIn(form)];
    // The server would let a limit that happens to be the usual one follow the draw and scoring.
    const changesUsual = this.#changed.has("draw") || this.#changed.has("scoring");
    if (changesUsual && rules.max_recycles === usualLimit(this.#latest.rules))
      this.#changed.add("max_recycles");
    const all = {
      // With shared foundations, cards home decide, and recycles are unlimited.
      ...(format === "race" ? { max_recycles: usualLimit(rules), ...rules } : { draw: rules.draw }),
      format,
      seconds: Number(form.get("seconds")),
      best_of: Number(form.get("best_of")),
      difficulty: form.get("difficulty") || null,
      open_tables: form.has("open_tables"),
    };
    const changed = Object.entries(all).filter(([name]) => this.#changed.has(name));
    return { ...Object.fromEntries(changed), auto_start: form.has("auto_start") };
  }

  /** @param {string} name @param {string} value */
  #select(name, value) {
    const field = this.#field(name);
    if (field.value === value) return; // so that an open list is not disturbed
    field.value = value;
    if (field.value === value) return;
    // A program made the room, with a value that the form does not offer.
    const label = name === "seconds" ? pgettext("seconds", "%(count)s s", { count: value }) : value;
    field.add(new Option(label, value, true, true));
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLSelectElement} */ (this.#form.elements.namedItem(name));
  }

  /** @param {string} name */
  #input(name) {
    return /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name));
  }
}
