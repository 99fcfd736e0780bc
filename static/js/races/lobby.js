/** The room before the start: who is here, the host's options, joining and leaving. */

/** @import { LiveRace } from "./live-race.js" */
/** @import { Race } from "./types.js" */
import { bindRequest, navigateTo, tryRequest, whileBusy } from "../forms/requests.js";
import { showHeadline } from "../lib/banners.js";
import { bindCopyButton } from "../lib/copy-button.js";
import { byId, write } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/i18n.js";
import { call } from "../net/api.js";
import { preferences, setPreferences } from "../settings/preferences.js";
import { RoomOptions } from "./room-options.js";
import { giveWayToRoom } from "./search.js";
import { Seats } from "./seats.js";
import { gameInSeries } from "./series.js";

export class Lobby {
  #name = byId("nickname", HTMLInputElement);
  /** @type {Promise<Race | undefined> | undefined} The last save of the options, until answered. */
  #saving;
  #wasSeated = false;
  #seating = "";
  #options;
  #seats;
  #live;

  /** @param {LiveRace} live */
  constructor(live) {
    this.#live = live;
    this.#options = new RoomOptions(live.race, (options) => this.#save(options));
    this.#seats = new Seats(live, (seat) => this.#changeSeats("remove", { seat }));
    this.#name.value = preferences.nickname;
    bindCopyButton(byId("copy-link"), () => location.origin + location.pathname);
    byId("join-form").addEventListener("submit", (event) => {
      event.preventDefault();
      whileBusy(byId("join"), async () => {
        await live.ask("join", { name: this.#name.value });
        setPreferences({ nickname: this.#name.value });
      });
    });
    const botForm = byId("bot-form", HTMLFormElement);
    botForm.addEventListener("submit", (event) => {
      event.preventDefault();
      const level = new FormData(botForm).get("level");
      whileBusy(byId("add-bot"), () => this.#changeSeats("bots", { level }));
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
    // "Invite", on Together's page.
    if (location.hash === "#invited") {
      history.replaceState(null, "", location.pathname);
      showHeadline(gettext("Invitation sent."));
    }
  }

  show() {
    const { race, me } = this.#live;
    const isFull = race.players.length >= race.most_players;
    const isAccount = document.body.dataset.player === "account";
    const isRace = race.format === "race";
    if (me && !this.#wasSeated) giveWayToRoom();
    this.#wasSeated = Boolean(me);
    this.#seats.show();
    this.#dropOutdatedRefusal();
    // The lobby is taller than a phone, so errors go in the part that stays in view.
    if (!byId("lobby").contains(byId("error"))) byId("lobby-news").before(byId("error"));
    byId("join-form").hidden = me ? isAccount : isFull || race.removed;
    document.getElementById("invite")?.toggleAttribute("hidden", !me);
    byId("nickname-field").hidden = isAccount;
    const join = isRace ? gettext("Join the race") : gettext("Join the game");
    write("join", me ? pgettext("change one's own name", "Rename") : join);
    byId("join").classList.toggle("primary", !me);
    byId("bot-form").hidden = !me?.host || isFull;
    byId("leave").hidden = !me;
    byId("start").hidden = !me?.host;
    byId("start", HTMLButtonElement).disabled = race.players.length < 2;
    write("start", isRace ? gettext("Start the race") : gettext("Start the game"));
    write("lobby-series", gameInSeries(race));
    write("lobby-terms", termsOf(race));
    write("lobby-news", this.#statusText(isFull));
    this.#options.show(race);
  }

  close() {
    this.#seats.close();
    if (byId("lobby").contains(byId("error"))) byId("reactions-between").before(byId("error"));
  }

  /** An invitation is refused for who is seated or removed, so that lasts only until they change. */
  #dropOutdatedRefusal() {
    const { players, has_removed, most_players } = this.#live.race;
    const seating = [players.map(({ seat }) => seat), has_removed, most_players].join();
    if (seating !== this.#seating) document.querySelector("#invite .error")?.remove();
    this.#seating = seating;
  }

  /** @param {boolean} isFull */
  #statusText(isFull) {
    const { race, me } = this.#live;
    if (!me && race.removed)
      return gettext("The host has removed you from this room. You can stay and watch.");
    if (!me)
      return isFull
        ? gettext("This room is full. You can stay and watch.")
        : gettext("Join, or stay and watch.");
    if (race.auto_start) return gettext("Waiting for the others to join the rematch.");
    if (race.players.length < 2) return gettext("Send the link to a friend, or add a bot.");
    return me.host
      ? gettext("Start when everyone is here.")
      : gettext("Waiting for the host to start.");
  }

  /** @param {"bots" | "remove"} action @param {object} body */
  async #changeSeats(action, body) {
    await this.#options.stopAutoStart();
    await this.#live.ask(action, body);
  }

  /** Saves go one at a time, so that the last choice is the one that stays. @param {object} options */
  #save(options) {
    const url = `/api/v1/races/${this.#live.race.code}/options/`;
    const send = () => tryRequest(() => call("PATCH", url, options));
    const saving = Promise.resolve(this.#saving).then(send);
    this.#saving = saving;
    return saving.finally(() => {
      if (this.#saving === saving) this.#saving = undefined;
    });
  }
}

/** What the players of an unrated game should know before it. @param {Race} race */
export function termsOf({ format, open_tables }) {
  if (format !== "race") return gettext("This game is unrated. Watchers see the face-up cards.");
  const unrated = gettext("This race is unrated.");
  return open_tables ? `${unrated} ${gettext("Watchers can see the cards.")}` : unrated;
}
