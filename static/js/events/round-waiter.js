/** Waits for a tournament's round on the socket that then carries its game. */

/** @import { Game } from "../game/types.js" */
import { Socket } from "../net/socket.js";

const RETRY_MS = 5000;

export class RoundWaiter {
  /** @type {number | undefined} */
  #round;
  /** @type {Socket | undefined} */
  #socket;
  #code;
  #listener;

  /**
   * @param {string} code The event's.
   * @param {object} listener
   * @param {(round: number, first: {game: Game, now: string}, socket: Socket) => void} listener.dealt
   * @param {(reason: string) => void} listener.refused
   */
  constructor(code, listener) {
    this.#code = code;
    this.#listener = listener;
  }

  /** @param {number | undefined} round Undefined stops waiting. */
  waitFor(round) {
    if (round === this.#round) return;
    this.#socket?.close();
    this.#round = round;
    this.#socket = round ? this.#open(round) : undefined;
  }

  /** @param {number} round */
  #open(round) {
    let reason = "";
    const socket = new Socket(`/ws/events/${this.#code}/rounds/${round}/`, {
      frame: (frame) => {
        reason = frame.message ?? "";
        if (frame.type !== "state") return;
        this.#round = this.#socket = undefined;
        this.#listener.dealt(round, frame, socket);
      },
      refused: () => {
        this.#listener.refused(reason);
        // The refusal may be temporary: they may join again from another tab.
        setTimeout(() => this.#socket === socket && this.waitFor(undefined), RETRY_MS);
      },
    });
    return socket;
  }
}
