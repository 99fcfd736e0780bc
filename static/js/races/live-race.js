/** @import { Race, RaceFrame } from "./types.js" */
import { LiveFeed } from "../net/live-feed.js";
import { withLocalNames } from "./names.js";

/** @extends {LiveFeed<RaceFrame>} */
export class LiveRace extends LiveFeed {
  /** @param {RaceFrame} first @param {(before: Race) => void} changed */
  constructor(first, changed) {
    super(
      `/ws/races/${first.race.code}/`,
      first,
      ({ race, now }) => race && { race: withLocalNames(race), now },
      (before) => changed(before.race),
    );
  }

  get race() {
    return this.frame.race;
  }

  get me() {
    return this.race.players.find(({ seat }) => seat === this.race.seat);
  }

  /** Gives up the seat in a lobby. If that deletes the room, the page must not reload. */
  async leave() {
    this.isClosed = true;
    await this.ask("leave").catch((error) => {
      // These two mean that the seat has gone already.
      if (error.code === "forbidden" || error.code === "not_found") return;
      this.isClosed = false;
      throw error;
    });
  }

  /** @param {string} action @param {object} [body] @returns {Promise<Race>} */
  ask(action, body = {}) {
    return this.post(`races/${this.race.code}/${action}/`, body);
  }
}
