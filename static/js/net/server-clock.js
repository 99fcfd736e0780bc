/** The server's time. Deadlines are given in it, and the device's own clock may be wrong. */
export class ServerClock {
  #aheadMs = 0;

  /** @param {string} [now] The server's time, from the page or a frame. */
  constructor(now) {
    if (now) this.set(now);
  }

  /** @param {string} now */
  set(now) {
    this.#aheadMs = Date.parse(now) - Date.now();
  }

  get now() {
    return Date.now() + this.#aheadMs;
  }
}
