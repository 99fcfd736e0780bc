/** A WebSocket of JSON frames. It pings to detect a dead link, and reconnects with jitter. */

const FIRST_RETRY_MS = 300;
const LONGEST_RETRY_MS = 5000;
const STABLE_AFTER_MS = 5000;
const RESTART_SPREAD_MS = 5000;
const UNAVAILABLE = 4503;
const QUIET_BEFORE_PING_MS = 10_000;
const ANSWER_TIMEOUT_MS = 10_000;
const FIRST_FRAME_TIMEOUT_MS = 35_000; // a busy server may queue an open socket's first query
// The server closes with 4000 plus the HTTP status. After these, trying again is no use.
const FINAL_CODES = [4401, 4403, 4404, 4410];

/**
 * @typedef {object} SocketListener
 * @property {(frame: any) => void} frame
 * @property {(isBusy: boolean) => void} [dropped] `isBusy` if the server has asked us to wait.
 * @property {() => void} [refused]
 */

/** @type {Map<string, number>} When each address may be tried again, even by a new Socket. */
const notBefore = new Map();

/** @param {string} path */
const urlOf = (path) => location.origin.replace(/^http/, "ws") + path;

export class Socket {
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  /** When this connection will have lasted long enough to reset the back-off. */
  #stableAt = Infinity;
  #isBusy = false;
  /** Whichever is next: a ping, giving up on an answer, or another try at connecting. */
  #timer = 0;
  #awaitsAnswer = false;
  #listening = new AbortController();
  #url;
  #listener;

  /** @param {string} path @param {SocketListener} listener */
  constructor(path, listener) {
    this.#url = urlOf(path);
    this.#listener = listener;
    this.#openWhenAllowed();
    // After a sleep or a change of network, the link is likely dead.
    const { signal } = this.#listening;
    addEventListener("online", () => this.#check(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.#check(), {
      signal,
    });
  }

  /** Sends a frame that the server will answer. @param {object} frame */
  request(frame) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(JSON.stringify(frame));
    if (!this.#awaitsAnswer) this.#expectAnswer();
  }

  /**
   * Passes the open connection to a new listener. Reconnects use `path`.
   * @param {string} path @param {SocketListener} listener
   */
  handOver(path, listener) {
    this.#url = urlOf(path);
    this.#listener = listener;
    return this;
  }

  reconnect() {
    this.#disconnect();
    if (performance.now() >= this.#stableAt) this.#failures = 0;
    this.#stableAt = Infinity;
    // Jittered, so that players do not all reconnect at once after a restart.
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    this.#after(wait * (0.5 + Math.random() / 2), () => this.#openWhenAllowed());
    this.#listener.dropped?.(this.#isBusy);
  }

  close() {
    this.#listening.abort();
    this.#disconnect();
  }

  #check() {
    if (this.#socket) this.request({ type: "ping" });
    else this.#openWhenAllowed();
  }

  /** @param {number} ms */
  #delayReconnect(ms) {
    notBefore.set(this.#url, performance.now() + ms);
  }

  #openWhenAllowed() {
    const wait = (notBefore.get(this.#url) ?? 0) - performance.now();
    if (wait > 0) this.#after(wait, () => this.#open());
    else this.#open();
  }

  /** A connection can die without closing, and only silence shows it. */
  #expectAnswer() {
    this.#awaitsAnswer = true;
    this.#after(ANSWER_TIMEOUT_MS, () => this.reconnect());
  }

  /** @param {number} ms @param {() => void} act */
  #after(ms, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, ms);
  }

  #disconnect() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  #open() {
    this.#isBusy = false;
    notBefore.delete(this.#url);
    this.#socket = new WebSocket(this.#url);
    this.#expectAnswer();
    this.#socket.onopen = () => this.#after(FIRST_FRAME_TIMEOUT_MS, () => this.reconnect());
    this.#socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      this.#awaitsAnswer = false;
      this.#after(QUIET_BEFORE_PING_MS, () => this.#ping());
      // Only an ack resets the back-off at once: an overloaded server may accept, and then fail.
      if (frame.type === "ack") this.#failures = 0;
      if (frame.type !== "error") {
        this.#stableAt = Math.min(this.#stableAt, performance.now() + STABLE_AFTER_MS);
      } else if (frame.retry_after) {
        this.#isBusy = frame.code === "unavailable";
        this.#delayReconnect(frame.retry_after * 1000 * (1 + Math.random()));
      }
      if (frame.type !== "pong") this.#listener.frame(frame);
    };
    this.#socket.onclose = ({ code }) => {
      // A restart drops everyone at once.
      if (code === UNAVAILABLE && !this.#isBusy)
        this.#delayReconnect(RESTART_SPREAD_MS * Math.random());
      if (!FINAL_CODES.includes(code)) return this.reconnect();
      this.close();
      this.#listener.refused?.();
    };
  }

  #ping() {
    this.#expectAnswer(); // even if the socket is stuck closing, and so cannot send
    this.request({ type: "ping" });
  }
}
