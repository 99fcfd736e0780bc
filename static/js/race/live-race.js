/** A race's latest state from the server, kept up to date over its socket. */

/** @import { Race } from "./types.js" */
import { postAsPlayer } from "../net/api.js";
import { Socket } from "../net/socket.js";
import { withLocalNames } from "./names.js";

export class LiveRace {
  /** Whether the player is leaving the room, or it has gone. */
  isClosed = false;
  isDropped = false;
  /** Whether it was dropped by a server that is busy. */
  isBusy = false;
  #serverAheadMs = 0;
  #socket;

  /**
   * @param {{race: Race, now: string}} frame
   * @param {(before: Race) => void} changed
   */
  constructor(frame, changed) {
    this.race = withLocalNames(frame.race);
    this.#serverAheadMs = Date.parse(frame.now) - Date.now();
    this.#socket = new Socket(`/ws/races/${this.race.code}/`, {
      frame: ({ race, now }) => {
        if (!race) return;
        const before = this.race;
        this.race = withLocalNames(race);
        this.isDropped = false;
        this.#serverAheadMs = Date.parse(now) - Date.now();
        changed(before);
      },
      dropped: (isBusy) => {
        this.isBusy = isBusy;
        this.isDropped = true;
        changed(this.race);
      },
      refused: () => {
        if (!this.isClosed) location.reload(); // the page then says what became of the room
        this.isClosed = true;
      },
    });
  }

  /** The time on the server's clock. */
  get now() {
    return Date.now() + this.#serverAheadMs;
  }

  get me() {
    return this.race.players.find(({ seat }) => seat === this.race.seat);
  }

  /** Gives up the seat in a lobby. The last to leave deletes the room, which is no news to them. */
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
  async ask(action, body = {}) {
    const wasAnonymous = !document.body.dataset.player;
    try {
      return await postAsPlayer(`races/${this.race.code}/${action}/`, body);
    } finally {
      if (wasAnonymous) this.#socket.reconnect(); // to authenticate as the new guest
    }
  }
}
