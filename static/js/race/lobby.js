/** The room before the start: who is here, the host's options, joining and leaving. */

/** @import { LiveRace } from "./live-race.js" */
/** @import { Racer } from "./types.js" */
import { byId, make } from "../site/dom.js";
import { gettext, pgettext } from "../site/i18n.js";
import { prefer, preferences } from "../site/preferences.js";
import { bindCopyButton } from "../site/share.js";
import { optionsIn } from "../table/options.js";
import { nameplate } from "./racers.js";

const MOST_PLAYERS = 8;

export class Lobby {
  #options = byId("room-options", HTMLFormElement);
  #name = byId("nickname", HTMLInputElement);
  #queue = Promise.resolve();
  #live;
  #attempt;

  /**
   * @param {LiveRace} live
   * @param {(action: () => Promise<unknown>) => Promise<void>} attempt Shows any error.
   */
  constructor(live, attempt) {
    this.#live = live;
    this.#attempt = attempt;
    this.#name.value = preferences.nickname;
    bindCopyButton(byId("copy-link"), () => location.origin + location.pathname);
    byId("join-form").addEventListener("submit", (event) => {
      event.preventDefault();
      attempt(async () => {
        await live.ask("join", { name: this.#name.value });
        prefer({ nickname: this.#name.value });
      });
    });
    // Queued, so that Start never overtakes a change of options.
    this.#options.addEventListener("change", () => this.#enqueue("options", this.#chosenOptions()));
    byId("start").addEventListener("click", () => this.#enqueue("start"));
    byId("leave").addEventListener("click", () =>
      attempt(() => live.ask("leave").then(() => location.assign("/race/"))),
    );
  }

  show() {
    const { race, me } = this.#live;
    const isFull = race.players.length >= MOST_PLAYERS;
    const isAccount = document.body.dataset.player === "account";
    byId("seats").replaceChildren(...race.players.map((racer) => this.#seat(racer)));
    byId("join-form").hidden = me ? isAccount : isFull;
    byId("nickname-field").hidden = isAccount;
    byId("join").textContent = me
      ? pgettext("change one's own name", "Rename")
      : gettext("Join the race");
    byId("join").classList.toggle("primary", !me);
    byId("leave").hidden = !me;
    byId("start").hidden = !me?.host;
    byId("start", HTMLButtonElement).disabled = race.players.length < 2;
    byId("lobby-news").textContent = this.#statusText(isFull);

    const { draw, scoring, max_recycles } = race.rules;
    const usual = scoring === "vegas" ? draw - 1 : null;
    const recycles = max_recycles === usual ? "default" : (max_recycles ?? "unlimited");
    for (const [name, value] of Object.entries({
      draw,
      scoring,
      recycles,
      seconds: race.seconds,
    })) {
      const field = /** @type {HTMLSelectElement} */ (this.#options.elements.namedItem(name));
      field.disabled = !me?.host;
      if (field === document.activeElement) continue;
      field.value = String(value);
      if (field.value) continue;
      const label = pgettext("seconds", "%(count)s s", { count: value });
      field.add(new Option(label, String(value), true, true));
    }
  }

  /** @param {boolean} isFull */
  #statusText(isFull) {
    const { race, me } = this.#live;
    if (!me)
      return isFull
        ? gettext("This room is full. You can stay and watch.")
        : gettext("Join, or stay and watch.");
    if (race.players.length < 2) return gettext("Send the link or the code to a friend.");
    return me.host
      ? gettext("Start when everyone is here.")
      : gettext("Waiting for the host to start.");
  }

  /** @param {Racer} racer */
  #seat(racer) {
    const { race, me } = this.#live;
    const item = make("li", racer.connected ? "here" : "", nameplate(racer, race));
    if (racer.host) item.append(make("span", "tag", pgettext("player label", "Host")));
    if (!racer.connected) item.append(make("span", "quiet", pgettext("player label", "away")));
    if (me?.host && racer !== me) {
      const remove = item.appendChild(
        make("button", "link", pgettext("a player from a room", "Remove")),
      );
      remove.ariaLabel = pgettext("a player from a room", "Remove %(name)s", { name: racer.name });
      remove.addEventListener("click", () => this.#enqueue("remove", { seat: racer.seat }));
    }
    return item;
  }

  #chosenOptions() {
    const form = new FormData(this.#options);
    return { ...optionsIn(form), seconds: Number(form.get("seconds")) };
  }

  /** @param {string} action @param {object} [body] */
  #enqueue(action, body) {
    this.#queue = this.#queue.then(() => this.#attempt(() => this.#live.ask(action, body)));
  }
}
