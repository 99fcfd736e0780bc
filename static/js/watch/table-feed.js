/** @import { TableFrame } from "./types.js" */
import { localName } from "../lib/names.js";
import { Socket } from "../net/socket.js";

/** The face-up cards of a race or a shared table, kept up to date over a socket. */
export class TableFeed {
  /** @type {TableFrame | null} None until the first arrives, and after a refusal. */
  frame = null;
  isDropped = false;
  /** The server's reason, once it has refused. */
  refusal = "";
  #lastError = "";
  #socket;

  /**
   * Connect only while the race says `sees_tables`: a refusal is final.
   * @param {string} code
   * @param {() => void} changed Called after a new frame, a dropped connection or a refusal.
   */
  constructor(code, changed) {
    this.#socket = new Socket(`/ws/races/${code}/table/`, {
      frame: (frame) => {
        if (frame.type === "error") this.#lastError = frame.message;
        if (frame.type !== "table") return;
        this.frame = withLocalSeatNames(frame);
        this.isDropped = false;
        changed();
      },
      dropped: () => {
        this.isDropped = true;
        changed();
      },
      refused: () => {
        this.frame = null;
        this.refusal = this.#lastError;
        this.isDropped = false;
        changed();
      },
    });
  }

  close() {
    this.#socket.close();
  }
}

/** @param {TableFrame} frame @returns {TableFrame} */
const withLocalSeatNames = (frame) => ({
  ...frame,
  seats: frame.seats.map((seat) => ({ ...seat, name: localName(seat.name) })),
});
