import { postAsPlayer } from "./api.js";
import { ServerClock } from "./server-clock.js";
import { Socket } from "./socket.js";

/**
 * The latest state of a race or an event, kept up to date over a socket. Each frame replaces it.
 * @template {{now: string}} Frame
 */
export class LiveFeed {
  /** Whether the viewer is leaving, or has been refused. */
  isClosed = false;
  isDropped = false;
  /** Whether the connection was dropped because the server is busy. */
  isBusy = false;
  #clock;
  #socket;

  /**
   * @param {string} path
   * @param {Frame} first The state that came with the page.
   * @param {(frame: any) => Frame | undefined} read Returns nothing for a frame with no state.
   * @param {(before: Frame) => void} changed Called after a new state or a dropped connection.
   */
  constructor(path, first, read, changed) {
    this.frame = read(first) ?? first;
    this.#clock = new ServerClock(first.now);
    this.#socket = new Socket(path, {
      frame: (received) => {
        const [before, frame] = [this.frame, read(received)];
        if (!frame) return;
        this.frame = frame;
        this.isDropped = false;
        this.#clock.set(frame.now);
        changed(before);
      },
      dropped: (isBusy) => {
        this.isBusy = isBusy;
        this.isDropped = true;
        changed(this.frame);
      },
      refused: () => {
        if (!this.isClosed) location.reload(); // the server's page then says why
        this.isClosed = true;
      },
    });
  }

  /** The time on the server's clock. */
  get now() {
    return this.#clock.now;
  }

  /**
   * Posts as a player. If that makes the visitor a guest, the socket reconnects as that guest.
   * @param {string} route @param {object} body
   */
  async post(route, body) {
    const wasAnonymous = !document.body.dataset.player;
    try {
      return await postAsPlayer(route, body);
    } finally {
      if (wasAnonymous) this.#socket.reconnect();
    }
  }
}
