/**
 * Replaces a game's socket, so that the offline table is the same code as the online one. It
 * answers a LiveGame's frames as the server would, by the rules in js/engine/.
 */

/** @import { Game } from "../game/types.js" */
/** @import { SocketListener } from "../net/socket.js" */
/** @import { SavedGame } from "./saved-games.js" */
import { play, start, viewOf } from "../engine/state.js";
import { gettext } from "../lib/i18n.js";
import { currentOwner } from "./owner.js";
import { savedGameOf, saveGame, watchSavedGames } from "./saved-games.js";

// As on the server.
const LONGEST_LOG = 2000;
const LONGEST_PAUSE_MS = 60_000;

export class LocalServer {
  #state;
  /** The clock read `#ms` at `#clockAt`, which is null before it starts and while it is paused. */
  #ms = 0;
  /** @type {number | null} */
  #clockAt = null;
  /** @type {SocketListener | undefined} */
  #listener;
  #listening = new AbortController();
  #onMove;

  /** @param {SavedGame} record @param {() => void} onMove Called once a move is recorded. */
  constructor(record, onMove) {
    /** @type {SavedGame} */
    this.record = { ...record, log: [] };
    this.#state = start(record.deck, record.rules);
    this.#onMove = onMove;
    this.#catchUp(record);
  }

  /** @returns {{game: Game, now: string}} */
  get state() {
    const number_text = String(this.record.number);
    const game = {
      ...viewOf(this.#state),
      id: this.record.id,
      kind: "offline",
      ranked: false,
      deal: { source: "numbered", number_text, numbering: "klondike", difficulty: null },
      ms: this.#ms,
      clock_at: this.#clockAt === null ? null : new Date(this.#clockAt).toISOString(),
      deadline: null,
      peek_cost: 0,
      allows_hints: true, // so that the button is there, to say why it has none
      allows_peeks: true,
      commitment: "",
    };
    return { game, now: new Date().toISOString() };
  }

  /** @param {string} _path @param {SocketListener} listener */
  handOver(_path, listener) {
    this.#listener = listener;
    const { signal } = this.#listening;
    watchSavedGames((record) => record.id === this.record.id && this.#follow(record), signal);
    return this;
  }

  /** @param {any} frame */
  request(frame) {
    // Deferred, like a socket's answer.
    queueMicrotask(() => {
      if (frame.type === "move") return this.#move(frame.seq, frame.move);
      if (this.record.isOver) return;
      this.#advanceClock();
      if (frame.type === "pause") this.#clockAt = null;
      this.#sendState();
    });
  }

  reconnect() {}

  close() {
    this.#listening.abort();
    this.#listener = undefined;
  }

  /** Ends the game, unless it is untouched or over: as a win, if auto-complete can win it. */
  end() {
    const kept = savedGameOf(this.record.id);
    if (!kept || kept.isOver) return;
    this.#catchUp(kept);
    this.#apply(this.state.game.can_finish ? "A" : "R");
  }

  /** @param {number} seq @param {string} move */
  #move(seq, move) {
    const isBehind = this.#catchUp(savedGameOf(this.record.id));
    if (seq > LONGEST_LOG && move !== "R") {
      const message = gettext("An offline game holds %(most)s moves at most. Start a new one.", {
        most: LONGEST_LOG,
      });
      this.#listener?.frame({ type: "error", code: "illegal_move", message });
    } else if (seq === this.#state.seq + 1 && this.#apply(move)) {
      this.#listener?.frame({ type: "ack", seq, game: this.state.game });
      this.#onMove();
    } else {
      this.#listener?.frame({ type: "error", code: "out_of_sync" });
    }
    if (isBehind) this.#sendState();
  }

  /** @param {string} move @returns {boolean} Whether it is legal. */
  #apply(move) {
    const after = play(this.#state, move);
    if (!after) return false;
    this.#state = after;
    this.#advanceClock();
    const { id, log } = this.record;
    const kept = savedGameOf(id);
    // It belongs to whoever makes the first move, and follows them as they become a guest or log in.
    const { account, guest } = kept ?? (log.length > 0 ? this.record : currentOwner());
    this.record = {
      ...this.record,
      account,
      guest,
      // If another tab has ended and sent the game unnoticed, this one goes on as a second game.
      id: log.length > 0 && !kept ? crypto.randomUUID() : id,
      log: [...log, [move, this.#ms]],
      playedAt: Date.now(),
      isOver: after.status !== "playing",
    };
    saveGame(this.record);
    return true;
  }

  /** Plays the saved moves that this page has missed. @param {SavedGame} [record] */
  #catchUp(record) {
    const missed = record?.log.slice(this.record.log.length) ?? [];
    if (!record || missed.length === 0) return false;
    for (const [move, ms] of missed) {
      this.#state = play(this.#state, move) ?? this.#state;
      this.#ms = ms;
    }
    this.#clockAt = Date.now();
    this.record = record;
    return true;
  }

  /** @param {SavedGame} record */
  #follow(record) {
    if (this.#catchUp(record)) this.#sendState();
  }

  /** The game's time never goes backwards or jumps, whatever the device's clock does. */
  #advanceClock() {
    const now = Date.now();
    this.#ms += Math.min(Math.max(0, now - (this.#clockAt ?? now)), LONGEST_PAUSE_MS);
    this.#clockAt = now;
  }

  #sendState() {
    this.#listener?.frame({ type: "state", ...this.state });
  }
}
