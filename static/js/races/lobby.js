/** The room before the start: who is here, the host's options, joining and leaving. */

/** @import { LiveRace } from "./live-race.js" */
/** @import { Race, Racer } from "./types.js" */
import { bindRequest, navigateTo, tryRequest, whileBusy } from "../forms/requests.js";
import { bindCopyButton } from "../lib/copy-button.js";
import { byId, make } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/i18n.js";
import { preferences, setPreferences } from "../settings/preferences.js";
import { nameplate } from "./racers.js";
import { RoomOptions } from "./room-options.js";

const MOST_PLAYERS = 8;

export class Lobby {
  #name = byId("nickname", HTMLInputElement);
  /** @type {Promise<Race | undefined> | undefined} The last save of the options, until answered. */
  #saving;
  #options;
  #live;

  /** @param {LiveRace} live */
  constructor(live) {
    this.#live = live;
    this.#options = new RoomOptions(live.race, (options) => this.#save(options));
    this.#name.value = preferences.nickname;
    bindCopyButton(byId("copy-link"), () => location.origin + location.pathname);
    byId("join-form").addEventListener("submit", (event) => {
      event.preventDefault();
      whileBusy(byId("join"), async () => {
        await live.ask("join", { name: this.#name.value });
        setPreferences({ nickname: this.#name.value });
      });
    });
    bindRequest(byId("start"), async () => {
      // Wait for any change of options to be saved, and do not start if that fails.
      while (this.#saving) if (!(await this.#saving)) return;
      await live.ask("start");
    });
    bindRequest(byId("leave"), async () => {
      await live.leave();
      await navigateTo("/race/");
    });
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
    this.#options.show(race);
  }

  /** @param {boolean} isFull */
  #statusText(isFull) {
    const { race, me } = this.#live;
    if (!me)
      return isFull
        ? gettext("This room is full. You can stay and watch.")
        : gettext("Join, or stay and watch.");
    if (race.players.length < 2)
      return "rematch" in byId("lobby").dataset
        ? gettext("Waiting for the others to join the rematch.")
        : gettext("Send the link or the code to a friend.");
    return me.host
      ? gettext("Start when everyone is here.")
      : gettext("Waiting for the host to start.");
  }

  /** @param {Racer} racer */
  #seat(racer) {
    const { race, me } = this.#live;
    const isHere = racer.connected && !racer.away;
    const item = make("li", isHere ? "here" : "", nameplate(racer, race));
    if (racer.host) item.append(make("span", "tag", pgettext("player label", "Host")));
    if (!isHere) item.append(make("span", "quiet", pgettext("player label", "away")));
    if (me?.host && racer !== me) {
      const remove = item.appendChild(
        make("button", "link", pgettext("a player from a room", "Remove")),
      );
      remove.ariaLabel = pgettext("a player from a room", "Remove %(name)s", { name: racer.name });
      bindRequest(remove, () => this.#live.ask("remove", { seat: racer.seat }));
    }
    return item;
  }

  /** Saves go one at a time, so that the last choice is the one that stays. @param {object} options */
  #save(options) {
    const send = () => tryRequest(() => this.#live.ask("options", options));
    const saving = Promise.resolve(this.#saving).then(send);
    this.#saving = saving;
    return saving.finally(() => {
      if (this.#saving === saving) this.#saving = undefined;
    });
  }
}
