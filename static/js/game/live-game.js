/**
 * A game in play: the last state that the server confirmed, and the moves sent since.
 *
 * The page predicts where cards go, but knows nothing of scoring. If its position ever differs from
 * the server's board, the server's replaces it. An undo of a move made before the page loaded
 * cannot be predicted, so it waits for the answer.
 */

import { gettext } from "../lib/i18n.js";
/** @import { Game, GameFrame } from "./types.js" */
/** @import { Position } from "./position.js" */
/** @import { SocketListener } from "../net/socket.js" */
import { ServerClock } from "../net/server-clock.js";
import { Socket } from "../net/socket.js";
import { WASTE } from "./piles.js";
import { confirmPosition, rebuild } from "./reconcile.js";
import { loadUndone, saveUndone, undoneAfter } from "./redo.js";
import { loadUnconfirmed, saveUnconfirmed } from "./unconfirmed.js";

const LONGEST_PAUSE_MS = 60_000;
const MOST_PENDING = 500; // the server takes 1,000 messages at once
const CHANGED_ELSEWHERE = gettext("This game moved on in another tab, or on another device.");
const TOO_LATE = gettext("This game ended before your last moves reached the server.");

/**
 * @typedef {{seq: number, move: string}} MoveRequest
 *
 * @typedef {Pick<Socket, "request" | "reconnect" | "close">} Connection
 *
 * A socket that is open on the game already, or the offline LocalServer, and the state that it sent.
 * @typedef {object} Handover
 * @property {Connection & {handOver: (...owner: Parameters<Socket["handOver"]>) => Connection}} socket
 * @property {{game: Game, now: string}} state
 *
 * @typedef {object} Refused
 * @property {string} code
 * @property {string} message
 * @property {Position} position Before the move.
 * @property {string} move
 * @property {string[]} later The moves that were made after it.
 *
 * @typedef {object} GameListener
 * @property {() => void} changed
 * @property {(reason: string, card?: string) => void} refused
 */

export class LiveGame {
  /** @type {Position} The position that matches `game`. */
  #confirmed;
  /** @type {MoveRequest[]} Moves shown on the page that the server has yet to confirm. */
  #pending;
  /** @type {MoveRequest[]} Moves sent on this connection. Each gets one answer, in order. */
  #unanswered = [];
  /** @type {string[]} The moves that can be redone from `#confirmed`, the next one last. */
  #undone;
  /** The latest move played on this page. */
  lastMove = "";
  /** Whether a move on this page ended the game. */
  endedHere = false;
  /** @type {"connecting" | "online" | "offline" | "busy" | "refused"} */
  connection = "connecting";
  /** @type {{code: string, message: string} | undefined} The server's reason, if it sent one. */
  refusal;
  /** Whether the server can undo past the earliest position that this page knows. */
  #undoesFurther;
  /** Whether this page hides the cards, and wants the clock stopped. */
  isPaused = false;
  #clock = new ServerClock();
  #updates = new EventTarget();
  #listener;
  #socket;

  /** @param {Game} game @param {GameListener} listener @param {Handover} [handover] */
  constructor(game, listener, handover) {
    // The socket's first frame then brings it up to date, as after any lost connection.
    const saved = loadUnconfirmed(game.id);
    this.game = saved?.game ?? game;
    this.#confirmed = saved?.confirmed ?? rebuild(game);
    this.#pending = saved?.moves ?? [];
    this.#undone = loadUndone(this.game);
    this.#undoesFurther = this.game.next_undo !== null;
    /** What the page shows: the confirmed position with the pending moves played on it. */
    this.position = applyMoves(this.#confirmed, this.#pending);
    this.#listener = listener;
    const path = `/ws/games/${game.id}/`;
    /** @type {SocketListener} */
    const handlers = {
      frame: (frame) => this.#receive(frame),
      dropped: (isBusy) => this.#disconnected(isBusy ? "busy" : "offline"),
      refused: () => this.#disconnected("refused"),
    };
    this.#socket = handover?.socket.handOver(path, handlers) ?? new Socket(path, handlers);
    // Deferred, like a real frame, since the listener is not yet ready.
    if (handover) queueMicrotask(() => this.#receive({ ...handover.state, type: "state" }));
  }

  get isSettled() {
    return this.#pending.length === 0;
  }

  get isDropped() {
    return this.connection !== "connecting" && this.connection !== "online";
  }

  /** The seq of the displayed position. */
  get seq() {
    return (this.#pending.at(-1) ?? this.game).seq;
  }

  /** Whether the game goes on, as far as this page knows. */
  get isOpen() {
    const ending = this.#pending.some(({ move }) => move === "A" || move === "R");
    const playing = this.game.status === "playing" && this.connection !== "refused";
    return playing && !ending && this.position.home < 52;
  }

  /** Whether the server has stopped the clock, for this page or for another. */
  get isClockStopped() {
    const { status, seq, clock_at } = this.game;
    return status === "playing" && seq > 0 && clock_at === null;
  }

  /** An untimed game's clock can be paused once the first move has started it. */
  get canPause() {
    return this.isOpen && this.game.deadline === null && this.seq > 0;
  }

  /** Whether the limit on unconfirmed moves has been reached. */
  get isFull() {
    return this.#pending.length >= MOST_PENDING;
  }

  get takesMoves() {
    return this.isOpen && !this.isPaused && !this.isFull;
  }

  /** Whether a draw would bury a card that cannot be shown until the server is back. */
  get awaitsWaste() {
    return this.isDropped && this.position.cardsIn(WASTE).at(-1)?.face === null;
  }

  /** Until the server has answered, a move may yet turn out to have shown a card. */
  get undoPeeks() {
    if (this.isSettled) return this.game.next_undo === "peek";
    const showing = Object.values(this.position.placement).flatMap((cards) => cards.slice(-1));
    return showing.some(({ up, face }) => up && !face);
  }

  get isUndoBarred() {
    return this.game.allows_peeks === false && this.undoPeeks;
  }

  get canUndo() {
    if (this.isUndoBarred) return false;
    return this.takesMoves && (this.position.earlier !== null || this.#undoesFurther);
  }

  /** The move that a redo would play. */
  get nextRedo() {
    if (!this.takesMoves) return undefined;
    return this.#undoneAfter(this.#pending).at(-1);
  }

  /** The server's time. */
  get now() {
    return this.#clock.now;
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
    const request = { seq: this.seq + 1, move };
    this.lastMove = move;
    this.#setPending([...this.#pending, request]);
    this.#send(request);
    this.update();
    return true;
  }

  /** Ends the game: as a win, if auto-complete can win it. */
  resign() {
    this.setPaused(false);
    this.play(this.isSettled && this.game.can_finish ? "A" : "R");
  }

  /** @param {boolean} paused */
  setPaused(paused) {
    if (this.isPaused === (paused && this.canPause)) return;
    this.isPaused = !this.isPaused;
    this.#sendPause();
  }

  /** Resolves once the server has answered every move. @returns {Promise<void>} */
  settled() {
    return this.#until(() => this.isSettled);
  }

  /** Resolves once the connection is known to be down. @returns {Promise<void>} */
  dropped() {
    return this.#until(() => this.isDropped);
  }

  close() {
    this.#socket.close();
  }

  /** Works out the position again, and tells the listener. */
  update() {
    this.position = this.shown(applyMoves(this.#confirmed, this.#pending));
    this.#updates.dispatchEvent(new Event("update"));
    this.#listener.changed();
  }

  /** For a subclass, to add what lies outside this game. @protected @param {Position} predicted */
  shown(predicted) {
    return predicted;
  }

  /**
   * Tells the player of a refused move.
   * @protected
   * @param {Refused} refused
   * @returns {string[]} The later moves to send again.
   */
  recover({ code, message }) {
    this.#listener.refused(code === "out_of_sync" ? CHANGED_ELSEWHERE : message);
    return [];
  }

  /** @param {() => boolean} holds */
  async #until(holds) {
    while (!holds()) {
      await new Promise((next) => this.#updates.addEventListener("update", next, { once: true }));
    }
  }

  /** @param {MoveRequest[]} moves */
  #setPending(moves) {
    // A tab with no moves of its own must not erase those that another tab has saved.
    if (moves.length > 0 || !this.isSettled) {
      saveUnconfirmed({ game: this.game, confirmed: this.#confirmed, moves });
    }
    this.#pending = moves;
  }

  #sendPause() {
    if (this.connection !== "online") return;
    this.#socket.request({ type: this.isPaused ? "pause" : "resume" });
  }

  /** @param {MoveRequest} request */
  #send(request) {
    if (this.connection !== "online") return;
    this.#unanswered.push(request);
    this.#socket.request({ type: "move", ...request });
  }

  /** @param {GameFrame} frame */
  #receive(frame) {
    this.refusal = frame.type === "error" ? frame : undefined; // a refusal is the last frame
    if (frame.type === "state") {
      this.#resume(frame.game, frame.now);
    } else if (frame.type === "ack") {
      this.#unanswered.shift();
      this.#accept(frame.game);
    } else if (frame.code === "unavailable" || frame.code === "throttled") {
      this.#socket.reconnect(); // reconnecting resends the pending moves
    } else {
      const request = this.#unanswered.shift();
      // Moves sent after a refused one fail too, but were dropped along with it.
      if (!request || !this.#pending.includes(request)) return;
      const later = this.#pending.slice(this.#pending.indexOf(request) + 1).map(({ move }) => move);
      this.#replacePending(
        this.recover({ ...frame, position: this.#confirmed, move: request.move, later }),
      );
    }
    this.update();
  }

  /** @param {string} reason */
  #rollBack(reason) {
    this.#replacePending([]);
    this.#listener.refused(reason);
  }

  /** @param {string[]} moves */
  #replacePending(moves) {
    this.lastMove = moves.at(-1) ?? "";
    this.#setPending(moves.map((move, index) => ({ seq: this.game.seq + 1 + index, move })));
    for (const request of this.#pending) this.#send(request);
  }

  /** @param {Game} game @param {string} now */
  #resume(game, now) {
    this.#clock.set(now);
    const hadUndo = this.#pending.some(({ seq, move }) => seq <= game.seq && move === "U");
    const hadPending = !this.isSettled;
    const hadResigned = this.#pending.some(({ move }) => move === "R");
    const asPredicted = this.#accept(game) || hadUndo;
    if (hadPending && !asPredicted) {
      if (game.status === "playing") this.#rollBack(CHANGED_ELSEWHERE);
      if (game.status === "lost" && !hadResigned) this.#rollBack(TOO_LATE);
    }
    if (!hadPending) this.lastMove = "";
    if (this.connection === "online") return;
    this.connection = "online";
    for (const request of this.#pending) this.#send(request);
    // Sent only on connecting and on a change, or two tabs would undo each other's pause for ever.
    if (this.canPause && (this.isPaused || game.clock_at === null)) this.#sendPause();
  }

  /** @param {Game} game @returns {boolean} Whether it matches the predicted position. */
  #accept(game) {
    const done = this.#pending.filter(({ seq }) => seq <= game.seq);
    const predicted = applyMoves(this.#confirmed, done);
    const agrees = this.game.seq + done.length === game.seq && confirmPosition(predicted, game);
    const confirmed = agrees ? predicted : rebuild(game, this.position);
    const isOwnUndo = game.seq === this.game.seq + 1 && done[0]?.move === "U";
    if (agrees) this.#undone = this.#undoneAfter(done);
    else this.#undone = isOwnUndo ? undoneAfter(this.#undone, "U", this.#confirmed, confirmed) : [];
    if (this.#undone.length > 0) saveUndone(game, this.#undone);
    this.#confirmed = confirmed;
    if (game.status !== "playing" && done.length > 0) this.endedHere = true;
    if (!agrees) this.#undoesFurther = game.next_undo !== null;
    this.game = game;
    this.#setPending(game.status === "playing" ? this.#pending.slice(done.length) : []);
    return agrees;
  }

  /** None are known past a move that cannot be predicted. @param {MoveRequest[]} moves */
  #undoneAfter(moves) {
    let [position, undone] = [this.#confirmed, this.#undone];
    for (const { move } of moves) {
      const next = position.after(move);
      if (!next) return [];
      undone = undoneAfter(undone, move, position, next);
      position = next;
    }
    return undone;
  }

  /** @param {"offline" | "busy" | "refused"} connection */
  #disconnected(connection) {
    this.connection = connection;
    this.#unanswered = [];
    this.update();
  }
}

/** @param {Position} position @param {MoveRequest[]} moves */
const applyMoves = (position, moves) =>
  moves.reduce((now, { move }) => now.after(move) ?? now, position);
