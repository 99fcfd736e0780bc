/** Turns the room's table into a shared one: the piles, the others' cards, and its own controls. */

/** @import { Board } from "../board/board.js" */
/** @import { GameListener } from "../game/live-game.js" */
/** @import { Card, Game } from "../game/types.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Company } from "../table/types.js" */
/** @import { Seating } from "./surround.js" */
import { gettext } from "../lib/i18n.js";
import { PilesView } from "../watch/piles-view.js";
import { TableFeed } from "../watch/table-feed.js";
import { Finisher } from "./finisher.js";
import { SharedGame } from "./shared-game.js";
import { SharedPrompts } from "./shared-prompts.js";
import { Surround } from "./surround.js";
import { newsInWords, stopQuestion, tableInWords } from "./words.js";

/** @implements {Company} */
export class SharedCompany {
  /** @type {SharedGame | undefined} */
  #live;
  #seat;
  #piles;
  #finisher;
  #prompts;
  #feed;
  #table;

  /** @param {Table} table @param {Seating} seating */
  constructor(table, seating) {
    const { code, decks, seat } = seating;
    this.decks = decks;
    this.stopQuestion = stopQuestion(seating.isTeam);
    this.#table = table;
    this.#seat = seat;
    this.#piles = new PilesView(decks);
    this.#finisher = new Finisher(seat);
    this.#prompts = new SharedPrompts(table, this.#finisher);
    this.surround = new Surround(seating);
    this.#feed = new TableFeed(code, () => this.#feedChanged());
  }

  /** @param {Game} game @param {GameListener} listener */
  join(game, listener) {
    this.#live = new SharedGame(game, listener, this.#seat);
    return this.#live;
  }

  /** @param {Board} board */
  show(board) {
    const [live, { frame, isDropped }] = [this.#live, this.#feed];
    this.surround.showDropped(isDropped && Boolean(live?.isOpen));
    if (!live || !frame) return;
    const names = frame.seats.map(({ name }) => name);
    this.#showPiles(board, live, names);
    this.surround.show(live, frame.seats);
  }

  prompt() {
    if (this.#live) this.#prompts.show(this.#live, this.#live.isDropped || this.#feed.isDropped);
  }

  autoplay() {
    if (this.#live) this.#finisher.plan(this.#live);
  }

  inWords() {
    const [live, { frame }] = [this.#live, this.#feed];
    return live && frame ? tableInWords(frame.seats, live.position) : gettext("Reconnecting…");
  }

  /** Once the player has left the table. */
  close() {
    this.#feed.close();
  }

  #feedChanged() {
    const [live, { frame, isDropped }] = [this.#live, this.#feed];
    if (!live || !frame || isDropped) return this.#table.refresh();
    const { seats, position } = live;
    live.face(frame);
    const after = { seats: frame.seats, position: live.position };
    const news = seats && newsInWords({ seats, position }, after, this.#seat);
    if (news && live.isOpen) this.surround.announce(news);
  }

  /** Each pile lies in its suit's slot. @param {Board} board @param {SharedGame} live @param {string[]} names */
  #showPiles(board, live, names) {
    this.#piles.places.forEach((place, index) => {
      const slot = board.slots[live.piles.piles[index]?.[1]];
      if (!slot) place.remove();
      else if (place.parentElement !== slot) slot.append(place);
      place.style.order = String(index);
    });
    /** @param {Card} card */
    const ownRect = (card) =>
      board.sprites[live.position.faces.indexOf(card)]?.element.getBoundingClientRect();
    this.#piles.show(live.piles, names, (seat, card) =>
      seat === this.#seat ? ownRect(card) : this.surround.others.get(seat)?.rectOf(card),
    );
    for (const { dataset, lastElementChild: top } of this.#piles.places)
      top?.setAttribute("data-name", names[Number(dataset.owner)]);
  }
}
