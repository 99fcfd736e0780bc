/** A WebSocket of JSON frames that reconnects automatically. */

const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 5000;
const ANSWER_TIMEOUT_MS = 10_000;
// The server closes with 4000 plus the HTTP status. After these, trying again is no use.
const FINAL_CODES = [4401, 4403, 4404, 4410];

/**
 * @typedef {object} Listener
 * @property {(frame: any) => void} frame
 * @property {() => void} dropped
 * @property {() => void} refused
 */

export class Socket {
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  #retry = 0;
  #watchdog = 0;
  #url;
  #listener;

  /** @param {string} path @param {Listener} listener */
  constructor(path, listener) {
    this.#url = location.origin.replace(/^http/, "ws") + path;
    this.#listener = listener;
    this.#open();
  }

  /** Sends a frame that the server will answer. @param {object} frame */
  request(frame) {
    this.#socket?.send(JSON.stringify(frame));
    if (!this.#watchdog) this.expectAnswer(true);
  }

  /**
   * A connection can die without closing, as when a phone changes network. This starts or
   * clears the timeout that detects it.
   * @param {boolean} expected
   */
  expectAnswer(expected) {
    clearTimeout(this.#watchdog);
    this.#watchdog = expected ? setTimeout(() => this.reconnect(), ANSWER_TIMEOUT_MS) : 0;
  }

  reconnect() {
    this.close();
    // Jittered, so that players do not all reconnect at once after a restart.
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    this.#retry = setTimeout(() => this.#open(), wait * (0.5 + Math.random() / 2));
    this.#listener.dropped();
  }

  close() {
    clearTimeout(this.#retry);
    this.expectAnswer(false);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  #open() {
    let hasReceived = false;
    this.#socket = new WebSocket(this.#url);
    this.expectAnswer(true);
    this.#socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      if (!hasReceived) this.expectAnswer(false);
      hasReceived = true;
      if (frame.type !== "error") this.#failures = 0;
      this.#listener.frame(frame);
    };
    this.#socket.onclose = ({ code }) => {
      if (!FINAL_CODES.includes(code)) return this.reconnect();
      this.close();
      this.#listener.refused();
    };
  }
}
