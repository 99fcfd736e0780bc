/** A finished shared table as the list of moments that it passes through, the deal first. */

/** @import { Position } from "../game/position.js" */
/** @import { Game, Rules, ServerBoard } from "../game/types.js" */
/** @import { Piles, TableFrame } from "./types.js" */
import { boardOf } from "../engine/board.js";
import { CARDS } from "../game/cards.js";
import { dealt } from "../game/deal.js";
import { WASTE_SHOWN } from "../game/piles.js";
import { parseMove } from "../game/position.js";
import { NO_PILES, withCardHome } from "./piles.js";

/**
 * @typedef {object} TableReplay As `GET races/CODE/replay/` gives it.
 * @property {string[]} decks
 * @property {string[]} names
 * @property {Rules} rules
 * @property {{seat: number, move: string, ms: number}[]} moves
 *
 * @typedef {object} Moment
 * @property {{position: Position, seq: number, hasStopped: boolean}[]} seats
 * @property {Piles} piles
 * @property {number} ms
 * @property {{seat: number, move: string} | null} last The move that led here.
 */

/** @param {TableReplay} replay @returns {Moment[]} */
export function momentsOf({ decks, rules, moves }) {
  const seats = decks.map((deck) => ({
    position: dealt(deck.split(" "), { ...rules, shared: true }),
    seq: 0,
    hasStopped: false,
  }));
  /** @type {Moment[]} */
  const moments = [{ seats, piles: NO_PILES, ms: 0, last: null }];
  for (const { seat, move, ms } of moves) {
    // The table's end closes each game with an X, which changes nothing that shows.
    if (move !== "X") moments.push(after(moments[moments.length - 1], seat, move, ms));
  }
  return moments;
}

/** As the live feed would have shown it. @param {Moment} moment @param {string[]} names @returns {TableFrame} */
export function frameOf({ seats, piles }, names) {
  const shown = seats.map(({ position, seq, hasStopped }, seat) => {
    const { home } = position;
    /** @type {Game["status"]} */
    const status = home === CARDS.length ? "won" : hasStopped ? "lost" : "playing";
    return { seat, name: names[seat], home, board: faceUp(position), seq, status, stuck: false };
  });
  return { seats: shown, ...piles };
}

/** @param {Moment} moment @param {number} seat @param {string} move @param {number} ms @returns {Moment} */
function after({ seats, piles, ms: before }, seat, move, ms) {
  const { position, seq } = seats[seat];
  const hasStopped = move === "R";
  const next = hasStopped ? position : (position.after(move) ?? position);
  const isHome = next.home > position.home;
  return {
    seats: seats.with(seat, { position: next, seq: seq + 1, hasStopped }),
    piles: (isHome && withCardHome(piles, parseMove(move).card, seat)) || piles,
    ms: Math.max(ms, before), // the order is the server's, whatever two processes' clocks said
    last: { seat, move },
  };
}

/** @param {Position} position @returns {ServerBoard} */
function faceUp(position) {
  const { stock, waste, ...rest } = boardOf(position);
  return {
    ...rest,
    stock: stock.length,
    waste_size: waste.length,
    waste: waste.slice(-WASTE_SHOWN),
  };
}
