/**
 * Searches a puzzle's position for a way to its goal, so that the page can tell a wrong move at once.
 *
 * One step of the search is one card move, with any draws that bring its card up. The search is
 * exact. For speed it has a form of position of its own, in which a card is one character.
 */

/** @import { Position } from "../game/position.js" */
/** @import { Rules } from "../game/types.js" */
import { boardOf } from "../engine/board.js";
import { Line } from "../exercise/line.js";
import { CARDS, isRed, KING, rankOf, SUITS, suitOf } from "../game/cards.js";

/** A shipped puzzle needs far fewer, but a player may stray a long way from its solution. */
const MOST_POSITIONS = 20_000;
/** Stands for all of a column's face-down cards, since the first to turn ends the search. */
const DOWN = "#";
const FIRST_CODE = 65;

/**
 * @typedef {object} Node
 * @property {string[]} columns
 * @property {number[]} home The foundations' heights.
 * @property {string} talon The waste and then the stock, in the order of drawing.
 * @property {number} drawn How many of the talon are in the waste.
 * @property {number} recycles How many are left.
 * @property {number} depth
 * @property {Node | null} parent
 * @property {string} card The one that moved to get here.
 * @property {number} to Its column, from 0; or -1 for its foundation.
 *
 * @typedef {object} Found
 * @property {string[] | null} moves A line to the goal, with its draws.
 * @property {boolean} isHopeless Whether there is proved to be none.
 */

/** @param {string} card */
const encode = (card) => String.fromCharCode(FIRST_CODE + CARDS.indexOf(card));
/** @template T @param {(card: string) => T} of @returns {Record<string, T>} By character. */
const tabled = (of) => Object.fromEntries(CARDS.map((card) => [encode(card), of(card)]));
const [NAME, RANK, SUIT, RED] = [tabled(String), tabled(rankOf), tabled(suitOf), tabled(isRed)];

/** The fewest card moves that turn a card over. @param {Position} position @param {number} most */
export function findTurn(position, most) {
  return search(position, {
    isGoal: ({ columns }) => columns.includes(DOWN),
    costOf: ({ depth }) => depth,
    tableauOf: ({ columns }) => String(columns.toSorted()),
    next: (node) => (node.depth < most ? childrenOf(node, position.rules) : []),
  });
}

/** A win, from a position with nothing face down. @param {Position} position */
export function findWin(position) {
  return search(position, {
    // Every column is then one run, with its lowest card on top.
    isGoal: ({ talon }) => talon === "",
    costOf: ({ depth, talon }) => depth + 4 * talon.length,
    // A run can move between two cards of one rank and colour, and back, so it does not matter which
    // it lies on. That leaves which cards start the columns, and which are home.
    tableauOf: ({ columns, home }) => `${columns.map((column) => column[0]).sort()} ${home}`,
    next(node) {
      const homeward = [...waysHome(node)];
      const safe = homeward.find(({ card }) => isSafe(card, node.home));
      return safe ? [safe] : [...childrenOf(node, position.rules), ...homeward];
    },
  });
}

/** @param {{card_moves: number | null}} puzzle @param {Position} start */
export const findSolution = ({ card_moves: most }, start) =>
  (most === null ? findWin(start) : findTurn(start, most)).moves ?? [];

/**
 * Takes the cheapest position first.
 * @param {Position} position
 * @param {{isGoal: (node: Node) => boolean, costOf: (node: Node) => number,
 *   tableauOf: (node: Node) => string, next: (node: Node) => Iterable<Node>}} problem
 * @returns {Found}
 */
function search(position, { isGoal, costOf, tableauOf, next }) {
  const root = rootOf(position);
  /** @param {Node} node */
  const keyOf = (node) => `${tableauOf(node)} ${talonOf(node, position.rules)}`;
  const seen = new Set([keyOf(root)]);
  if (isGoal(root)) return { moves: movesTo(root, position), isHopeless: false };
  /** @type {Node[][]} By cost. */
  const queues = [[root]];
  while (seen.size < MOST_POSITIONS) {
    const node = queues.find((queue) => queue?.length)?.pop();
    if (!node) return { moves: null, isHopeless: true };
    for (const child of next(node)) {
      if (isGoal(child)) return { moves: movesTo(child, position), isHopeless: false };
      const key = keyOf(child);
      if (seen.has(key)) continue;
      seen.add(key);
      queues[costOf(child)] ??= [];
      queues[costOf(child)].push(child);
    }
  }
  return { moves: null, isHopeless: false };
}

/** @param {Position} position @returns {Node} */
function rootOf(position) {
  const { tableau, waste, stock, foundations } = boardOf(position);
  return {
    columns: tableau.map(({ down, up }) => (down ? DOWN : "") + up.map(encode).join("")),
    home: [...SUITS].map((suit) => foundations[suit]),
    talon: [...waste, ...stock].map(encode).join(""),
    drawn: waste.length,
    recycles: position.recyclesLeft,
    depth: 0,
    parent: null,
    card: "",
    to: -1,
  };
}

/** Equal where the same cards can come up. @param {Node} node @param {Rules} rules */
function talonOf({ talon, drawn, recycles }, { draw }) {
  // With no limit on recycles, a place that every pass goes through is as good as any other.
  const isInStep = recycles === Infinity && (drawn % draw === 0 || drawn === talon.length);
  return `${talon} ${isInStep ? 0 : drawn} ${recycles}`;
}

/** @param {Node} node @param {Rules} rules @returns {Generator<Node>} */
function* childrenOf(node, { draw, scoring }) {
  const { columns, home, talon } = node;
  for (const [from, column] of columns.entries()) {
    for (let row = Number(column[0] === DOWN); row < column.length; row++) {
      const run = column.slice(row);
      for (const to of placesFor(run, node)) yield placed(lifted(node, from, row), run, to);
    }
  }
  for (const [drawn, recycles] of reachable(node, draw)) {
    const card = talon[drawn - 1];
    for (const to of placesFor(card, node)) {
      const rest = talon.slice(0, drawn - 1) + talon.slice(drawn);
      yield placed({ ...childOf(node), talon: rest, drawn: drawn - 1, recycles }, card, to);
    }
  }
  for (const [suit, height] of scoring === "vegas" ? [] : home.entries()) {
    if (height === 0) continue;
    const card = String.fromCharCode(FIRST_CODE + suit * KING + height - 1);
    for (const to of placesFor(card, node))
      yield placed({ ...childOf(node), home: home.with(suit, height - 1) }, card, to);
  }
}

/**
 * Each size of the waste that draws alone lead to, with the most recycles that can then be left.
 * @param {Node} node @param {number} draw
 */
function reachable({ talon, drawn, recycles }, draw) {
  const sizes = new Map(drawn ? [[drawn, recycles]] : []);
  for (const [pass, start] of (recycles > 0 ? [drawn, 0] : [drawn]).entries()) {
    for (let size = start; size < talon.length; ) {
      size = Math.min(size + draw, talon.length);
      if (!sizes.has(size)) sizes.set(size, recycles - pass);
    }
  }
  return sizes;
}

/** Of the empty columns, only the first. @param {string} run @param {Node} node */
function placesFor(run, { columns, home }) {
  const card = run[0];
  const places = run.length === 1 && home[SUIT[card]] === RANK[card] - 1 ? [-1] : [];
  if (RANK[card] === KING) return columns.includes("") ? [...places, columns.indexOf("")] : places;
  for (const [to, column] of columns.entries()) {
    const top = column[column.length - 1];
    if (RANK[top] === RANK[card] + 1 && RED[top] !== RED[card]) places.push(to);
  }
  return places;
}

/** Each column card that can go home, if need be once the run on it has moved. @param {Node} node */
function* waysHome(node) {
  for (const [from, column] of node.columns.entries()) {
    for (const [row, card] of [...column].entries()) {
      if (node.home[SUIT[card]] !== RANK[card] - 1) continue;
      const run = column.slice(row + 1);
      const to = run ? placesFor(run, node).find((place) => place >= 0) : undefined;
      if (run && to === undefined) continue;
      const bared = to === undefined ? node : placed(lifted(node, from, row + 1), run, to);
      yield placed(lifted(bared, from, row), card, -1);
    }
  }
}

/**
 * Whether a card that can go home will never be needed in a column: any that could lie on it can go
 * home instead, and so can any that could lie on those.
 * @param {string} card @param {number[]} home
 */
function isSafe(card, home) {
  /** @param {number} suit */
  const mayLag = (suit) => (isRed(`A${SUITS[suit]}`) === RED[card] ? 3 : 2);
  return home.every((height, suit) => height >= RANK[card] - mayLag(suit));
}

/** @param {Node} node @returns {Node} */
const childOf = (node) => ({ ...node, depth: node.depth + 1, parent: node });

/** @param {Node} node @param {number} from @param {number} row @returns {Node} */
const lifted = (node, from, row) => ({
  ...childOf(node),
  columns: node.columns.with(from, node.columns[from].slice(0, row)),
});

/** Puts down the cards that have left a new node. @param {Node} node @param {string} run @param {number} to */
function placed(node, run, to) {
  node.card = run[0];
  node.to = to;
  if (to < 0) node.home = node.home.with(SUIT[run], RANK[run]);
  else node.columns = node.columns.with(to, node.columns[to] + run);
  return node;
}

/** The moves as the server takes them, which end as soon as auto-complete can win.
 * @param {Node} goal @param {Position} start */
function movesTo(goal, start) {
  const cardMoves = [];
  for (let node = goal; node.parent; node = node.parent)
    cardMoves.unshift(`${NAME[node.card]}>${node.to < 0 ? "F" : node.to + 1}`);
  let line = new Line(start, true);
  for (const move of cardMoves) if (!line.canFinish) line = line.after(move) ?? line;
  return (line.after("A") ?? line).moves;
}
