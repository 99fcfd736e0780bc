/**
 * The table: joins a live game to the toolbar, the keyboard, the notices and its two views, which
 * are cards on felt (felt.js) and a spreadsheet (sheet.js).
 */

/** @import { Handover } from "../game/live-game.js" */
/** @import { Position } from "../game/position.js" */
/** @import { Game } from "../game/types.js" */
/** @import { Sheet } from "./sheet.js" */
/** @import { Company } from "./types.js" */
import { Selection } from "../board/selection.js";
import { LiveGame } from "../game/live-game.js";
import { changeInWords, winInWords } from "../game/words.js";
import { byId } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { rememberCommitment } from "../replay/fairness.js";
import { preferences, watchPreferences } from "../settings/preferences.js";
import { bindSoundButton, sounds } from "../settings/sound.js";
import { inSheet, loadWithSheet, switchView, watchView } from "../settings/view.js";
import { actionsFor } from "./actions.js";
import { autoplay } from "./autoplay.js";
import { Cursor } from "./cursor.js";
import { Felt } from "./felt.js";
import { gameKeyAction } from "./game-keys.js";
import { Hints } from "./hints.js";
import { bindKeyboard } from "./keyboard.js";
import { bindMenu } from "./menu.js";
import { placeNotice, watchNotices } from "./notice-place.js";
import { announce, showRefusal, showToast } from "./notices.js";
import { Pause } from "./pause.js";
import { Prompts } from "./prompts.js";
import { bindResult, hideResult } from "./result.js";
import { showClock, showConnection, showStatus } from "./status.js";

const CLOCK_TICK_MS = 250;

export class Table {
  /** @type {LiveGame | undefined} */
  live;
  /** @type {Company | undefined} Only at a shared table. */
  company;
  cursor = new Cursor();
  prompts = new Prompts(this);
  #hints = new Hints(byId("hint"), this);
  actions = actionsFor(
    () => this.live,
    () => this.#hints.move,
  );
  selection = new Selection(this.actions);
  #felt = new Felt(this.actions, this.cursor, this.selection);
  /** @type {Sheet | undefined} Loaded on demand. */
  #sheet;
  /** @type {{seq: number, position: Position} | undefined} As last announced. */
  #announced;
  #pause = new Pause(() => this.refresh());
  #ended = false;
  #onEnd;

  /**
   * @param {(game: Game, cascade?: Promise<void>) => void} onEnd Called when it is time to show the
   *   result. If a cascade is about to play, its promise resolves as the last card leaves.
   */
  constructor(onEnd) {
    this.#onEnd = onEnd;
    bindKeyboard(this);
    bindMenu();
    bindResult();
    bindSoundButton(byId("sound"));
    byId("undo").addEventListener("click", () => this.undo());
    byId("redo").addEventListener("click", () => this.redo());
    byId("hint").addEventListener("click", () => this.live && this.#hints.ask(this.live));
    byId("to-sheet").addEventListener("click", switchView);
    watchPreferences(() => {
      document.body.classList.toggle("left-handed", preferences.leftHanded);
      document.body.classList.toggle("stock-low", preferences.stockLow);
      document.body.classList.toggle("two-taps", preferences.tapToPlace);
      this.refresh();
    });
    watchNotices(() => this.#placeNotice());
    const focusCursor = () => this.isInUse && this.showCursor(true);
    watchView(() => {
      this.refresh();
      focusCursor();
    });
    loadWithSheet(
      () => import("./sheet.js"),
      ({ Sheet }, afterSwitch) => {
        this.#sheet = new Sheet(this);
        if (!inSheet()) return;
        this.refresh();
        if (!afterSwitch) return;
        focusCursor();
        // The guide opened before there was a cell to return the focus to.
        const guide = document.querySelector("#sheet-guide[open]");
        guide?.addEventListener("close", focusCursor, { once: true });
      },
    );
    setInterval(() => {
      if (!this.live) return;
      showClock(this.live);
      this.#sheet?.showTotals(this.live);
    }, CLOCK_TICK_MS);
  }

  /** Whether there are cards to play with, and no race's lobby or results over them. */
  get isInUse() {
    return Boolean(this.live) && !document.body.classList.contains("between-games");
  }

  get position() {
    return this.live?.position;
  }

  /** @param {string} key */
  keyAction(key) {
    return gameKeyAction(this, key);
  }

  /** @param {string} move */
  play(move) {
    return Boolean(this.live?.play(move));
  }

  /** Puts a game on the table, in place of any other. @param {Game} game @param {Handover} [handover] */
  open(game, handover) {
    this.live?.close();
    const resultHadFocus = hideResult(); // first, so that the board has its size
    this.#ended = false;
    this.prompts = new Prompts(this);
    this.#announced = undefined;
    if (game.deadline && game.status === "playing") dispatchEvent(new Event("timed-game"));
    if (game.commitment) rememberCommitment(game);
    const listener = { changed: () => this.refresh(), refused: showRefusal };
    this.live = this.company?.join(game, listener) ?? new LiveGame(game, listener, handover);
    this.#felt.open(this.live, this.company?.decks ?? 1);
    announce(gettext("The cards are dealt. B reads the board, and question mark lists the keys."));
    this.refresh();
    if (resultHadFocus) this.showCursor(true);
  }

  undo() {
    const isUndone = this.play("U");
    if (isUndone) sounds.undo();
    else if (this.company) showToast(gettext("There is no undo at a shared table."));
    else if (this.live?.isUndoBarred)
      showToast(gettext("A move that showed a new card cannot be undone here."));
    else announce(gettext("There is nothing to undo."));
    return isUndone;
  }

  redo() {
    const { live } = this;
    const move = live?.nextRedo;
    if (!move) announce(gettext("There is nothing to redo."));
    else if ((move === "D" && live.awaitsWaste) || !live.play(move)) sounds.refuse();
    else sounds.place();
  }

  refresh() {
    const { live } = this;
    if (!live) return;
    this.#pause.applyTo(live);
    this.#hints.keepFor(live);
    showConnection(live);
    showStatus(live);
    this.company?.show(this.#felt.board);
    this.#felt.show(live, live.isPaused ? null : this.#hints.move);
    if (inSheet()) this.#sheet?.show(live, this.#hints.move);
    this.showCursor(false);
    this.#placeNotice();
    if (this.#ended) return;
    const { game } = live;
    this.#ended = game.status !== "playing";
    this.#announceChange(live);
    this.prompts.show(live);
    if (this.company) this.company.autoplay();
    else autoplay(live);
    if (game.status === "won") this.#felt.celebrate(live, (cascade) => this.#onEnd(game, cascade));
    if (game.status === "lost") this.#onEnd(game);
  }

  /** @param {boolean} takeFocus */
  showCursor(takeFocus) {
    if (this.live) this.#view?.showCursor(this.cursor, this.live.position, takeFocus);
  }

  get #view() {
    return inSheet() ? this.#sheet : this.#felt;
  }

  #placeNotice() {
    const view = this.isInUse ? this.#view : undefined;
    if (this.live) placeNotice(view, this.live.position, this.#hints);
  }

  /**
   * Announces a move once it is confirmed, as only the server knows the cards that it turns up.
   * @param {LiveGame} live
   */
  #announceChange({ isSettled, seq, position, lastMove, game }) {
    const before = this.#announced;
    if (!isSettled || seq === before?.seq) return;
    this.#announced = { seq, position };
    if (game.status === "won") announce(winInWords(game));
    else if (before && game.status === "playing")
      announce(changeInWords(lastMove, before.position, position));
  }
}
