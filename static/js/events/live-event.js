/** An event's latest state from the server, kept up to date over its socket. */

/** @import { Frame } from "./types.js" */
import { Socket } from "../net/socket.js";

export class LiveEvent {
  isDropped = false;
  #serverAheadMs;
  #socket;

  /** @param {Frame} first @param {string} path @param {() => void} changed */
  constructor(first, path, changed) {
    this.frame = first;
    this.#serverAheadMs = Date.parse(first.now) - Date.now();
    this.#socket = new Socket(path, {
      frame: (frame) => {
        if (frame.type !== "event") return;
        this.frame = frame;
        this.isDropped = false;
        this.#serverAheadMs = Date.parse(frame.now) - Date.now();
        changed();
      },
      dropped: () => {
        this.isDropped = true;
        changed();
      },
      refused: () => location.reload(), // the page then says why it cannot be seen
    });
  }

  /** The time on the server's clock. */
  get now() {
    return Date.now() + this.#serverAheadMs;
  }

  /** To be known as the guest that the visitor has just become. */
  reconnect() {
    this.#socket.reconnect();
  }
}
