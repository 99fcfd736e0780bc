/**
 * @import { Rules } from "../game/types.js"
 *
 * @typedef {object} EventInfo
 * @property {string} code
 * @property {string} name
 * @property {"tournament" | "league"} format
 * @property {"scheduled" | "running" | "finished" | "cancelled"} status
 * @property {string} starts_at
 * @property {string} time_zone
 * @property {number} rounds
 * @property {number | null} best_of
 * @property {number} seconds
 * @property {number} break_seconds
 * @property {number} days
 * @property {Rules} rules
 * @property {string | null} difficulty
 * @property {boolean} weekly
 * @property {boolean} allows_programs
 * @property {boolean} allows_guests
 * @property {boolean} stopped
 * @property {number} entrants
 * @property {number | null} round
 * @property {{number: number, closes_at: string, ended_at: string | null} | null} latest_round
 * @property {number} rounds_ended
 * @property {string | null} next_round_at
 * @property {string | null} sequel
 *
 * @typedef {object} RoundResult
 * @property {number | null} rank
 * @property {number} points
 * @property {"playing" | "won" | "lost"} status
 * @property {number} home
 * @property {number} score
 * @property {number} ms
 *
 * @typedef {object} Standing
 * @property {number} rank
 * @property {string} player
 * @property {number} points
 * @property {number} entrant
 * @property {"guest" | "bot" | "api" | null} label
 * @property {boolean} withdrawn
 * @property {RoundResult | null} latest
 * @property {number | null} playing
 *
 * @typedef {object} EventFrame
 * @property {EventInfo} event
 * @property {Standing[]} standings
 * @property {number} size
 * @property {Standing | null} [me]
 * @property {boolean} [removed]
 * @property {string} link The path to share. For an organiser it includes the club's invite.
 * @property {string} now
 */
