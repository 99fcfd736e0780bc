/**
 * What `/ws/races/CODE/table/` sends. docs/api.md describes it.
 *
 * @import { Card, Game, ServerBoard } from "../game/types.js"
 *
 * @typedef {object} TableSeat
 * @property {number} seat Its id. Piles and decks name a seat by its index instead.
 * @property {string} name
 * @property {number} home
 * @property {ServerBoard | null} board None before the deal.
 * @property {number} seq
 * @property {Game["status"]} status
 * @property {boolean} stuck
 *
 * @typedef {object} Piles
 * @property {Card[]} piles The top cards, in the order that the piles were started.
 * @property {number[][]} pile_seats For each pile, whose each card is, from the Ace up.
 *
 * @typedef {{seats: TableSeat[]} & Partial<Piles>} TableFrame A race has no shared piles.
 */
