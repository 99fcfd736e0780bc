/** A game being played: the last state that the server confirmed, and the moves sent since. */

/** @import { Game, GameFrame } from "./types.js" */
/** @import { Position } from "./position.js" */
import { Socket } from "../net/socket.js";
import { gettext } from "../site/i18n.js";
import { confirm, rebuild } from "./reconcile.js";

const LONGEST_PAUSE_MS = 60_000;
const CHANGED_ELSEWHERE = gettext("This game moved on in another tab.");

/**
 * @typedef {{seq: number, move: string}} Turn
 *
 * @typedef {object} Listener
 * @property {() => void} changed
 * @property {(reason: string) => void} refused
 * @property {(online: boolean) => void} connection
 * @property {() => void} lost The server no longer lets this page play the game.
 */

export class LiveGame {
  /** @type {Position} The position that matches `game`. */
  #confirmed;
  /** @type {Turn[]} Moves shown on the page that the server has yet to confirm. */
  #pending = [];
  /** @type {Turn[]} Moves sent on this connection. Each gets one answer, in order. */
  #unanswered = [];
  /** The latest move played on this page. */
  lastMove = "";
  #ready = false;
  #serverAheadMs = 0;
  /** @type {(() => void)[]} */
  #waitingToSettle = [];
  #listener;
  #socket;

  /** @param {Game} game @param {Listener} listener */
  constructor(game, listener) {
    this.game = game;
    this.#confirmed = rebuild(game);
    /** What the page shows: the confirmed position with the pending moves played on it. */
    this.position = this.#confirmed;
    this.#listener = listener;
    this.#socket = new Socket(`/ws/games/${game.id}/`, {
      frame: (frame) => this.#receive(frame),
      dropped: () => this.#dropped(),
      refused: () => listener.lost(),
    });
  }

  get isSettled() {
    return this.#pending.length === 0;
  }

  /** The seq of the displayed position. */
  get seq() {
    return (this.#pending.at(-1) ?? this.game).seq;
  }

  get takesMoves() {
    const ending = this.#pending.some(({ move }) => move === "A" || move === "R");
    return this.game.status === "playing" && !ending && this.position.home < 52;
  }

  get canUndo() {
    if (!this.takesMoves) return false;
    if (this.position.earlier) return true;
    // Moves from before this page loaded can be undone too, though only the server knows how.
    return !this.#confirmed.earlier && this.game.next_undo !== null;
  }

  /** The time on the server's clock. */
  get now() {
    return Date.now() + this.#serverAheadMs;
  }

  get elapsedMs() {
    const { ms, clock_at, deadline, status } = this.game;
    if (status !== "playing" || clock_at === null) return ms;
    const since = Date.parse(clock_at);
    const until = deadline ? Date.parse(deadline) : since + LONGEST_PAUSE_MS;
    return ms + Math.max(0, Math.min(this.now, until) - since);
  }

  /**
   * Shows the move at once and sends it, without waiting for the moves before it.
   * @param {string} move
   * @returns {boolean} Whether it could be played.
   */
  play(move) {
    const possible = move === "U" ? this.canUndo : "AR".includes(move) || this.position.after(move);
    if (!this.takesMoves || !possible) return false;
    const turn = { seq: this.seq + 1, move };
    this.lastMove = move;
    this.#pending.push(turn);
    this.#send(turn);
    this.#update();
    return true;
  }

  /** Resolves once the server has answered every move. @returns {Promise<void>} */
  settled() {
    return new Promise((resolve) => {
      if (this.isSettled) resolve();
      else this.#waitingToSettle.push(resolve);
    });
  }

  close() {
    this.#socket.close();
  }

  /** @param {Turn} turn */
  #send(turn) {
    if (!this.#ready) return;
    this.#unanswered.push(turn);
    this.#socket.request({ type: "move", ...turn });
  }

  /** @param {GameFrame} frame */
  #receive(frame) {
    if (frame.type === "state") {
      this.#resume(frame.game, frame.now);
    } else if (frame.type === "ack") {
      this.#shiftUnanswered();
      this.#accept(frame.game);
    } else if (frame.code === "unavailable" || frame.code === "throttled") {
      this.#socket.reconnect(); // reconnecting resends the pending moves
    } else {
      const turn = this.#shiftUnanswered();
      // Moves sent after a refused one fail too, but were dropped along with it.
      if (!turn || !this.#pending.includes(turn)) return;
      this.#rollBack(frame.code === "out_of_sync" ? CHANGED_ELSEWHERE : frame.message);
    }
    this.#update();
  }

  /** @param {string} reason */
  #rollBack(reason) {
    this.lastMove = "";
    this.#pending = [];
    this.#listener.refused(reason);
  }

  #shiftUnanswered() {
    const turn = this.#unanswered.shift();
    this.#socket.expectAnswer(this.#unanswered.length > 0);
    return turn;
  }

  /** @param {Game} game @param {string} now */
  #resume(game, now) {
    this.#serverAheadMs = Date.parse(now) - Date.now();
    const hadUndo = this.#pending.some(({ seq, move }) => seq <= game.seq && move === "U");
    const hadPending = !this.isSettled;
    const asPredicted = this.#accept(game) || hadUndo;
    if (hadPending && !asPredicted && game.status === "playing") this.#rollBack(CHANGED_ELSEWHERE);
    if (!hadPending) this.lastMove = "";
    if (this.#ready) return;
    this.#ready = true;
    this.#listener.connection(true);
    for (const turn of this.#pending) this.#send(turn);
  }

  /** @param {Game} game @returns {boolean} Whether it matches the predicted position. */
  #accept(game) {
    const done = this.#pending.filter(({ seq }) => seq <= game.seq);
    const predicted = applyTurns(this.#confirmed, done);
    const agrees = this.game.seq + done.length === game.seq && confirm(predicted, game);
    this.#confirmed = agrees ? predicted : rebuild(game, this.position);
    this.#pending = game.status === "playing" ? this.#pending.slice(done.length) : [];
    this.game = game;
    return agrees;
  }

  #dropped() {
    this.#ready = false;
    this.#unanswered = [];
    this.#listener.connection(false);
  }

  #update() {
    this.position = applyTurns(this.#confirmed, this.#pending);
    if (this.isSettled) for (const resolve of this.#waitingToSettle.splice(0)) resolve();
    this.#listener.changed();
  }
}

/** @param {Position} position @param {Turn[]} turns */
const applyTurns = (position, turns) =>
  turns.reduce((now, { move }) => now.after(move) ?? now, position);
