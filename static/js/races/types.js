/**
 * @import { Rules } from "../game/types.js"
 *
 * @typedef {object} Racer
 * @property {number} seat
 * @property {string} name
 * @property {"guest" | "bot" | "recording" | "api" | null} label
 * @property {boolean} host
 * @property {boolean} connected
 * @property {number | null} rank
 * @property {"playing" | "won" | "lost"} status
 * @property {number} home
 * @property {number} down
 * @property {number} score
 * @property {number} ms
 * @property {string | null} reaction
 * @property {string | null} reacted_at
 * @property {number | null} rating
 * @property {number | null} rating_change
 * @property {boolean | null} provisional
 * @property {string | null} game
 * @property {boolean} raceable
 * @property {boolean} away
 * @property {number | null} home_before_credit
 *
 * @typedef {object} Race
 * @property {string} code
 * @property {string} kind
 * @property {"waiting" | "countdown" | "running" | "finished"} status
 * @property {boolean} rated
 * @property {"met_already" | "no_moves" | null} unrated_because
 * @property {boolean} voided
 * @property {Rules} rules
 * @property {number} seconds
 * @property {string | null} starts_at
 * @property {string | null} ends_at
 * @property {string | null} rematch
 * @property {Racer[]} players
 * @property {number | null} seat
 * @property {string | null} game
 * @property {string | null} call_off_at
 * @property {boolean} called_off
 * @property {boolean} challenge
 * @property {boolean} rematch_waiting
 * @property {string} changed_at
 * @property {"race" | "double" | "team"} format
 * @property {boolean} open_tables
 * @property {boolean} sees_tables
 * @property {number} most_players
 * @property {"easy" | "medium" | "hard" | null} difficulty
 * @property {{played: number, wins: number[]}} series
 * @property {number} best_of
 * @property {number[] | null} series_winners
 * @property {boolean} has_removed
 * @property {boolean} removed
 * @property {boolean} is_rematch
 * @property {boolean} auto_start
 * @property {boolean} out_of_time
 * @property {string | null} watcher_reaction
 * @property {string | null} watcher_reacted_at
 *
 * @typedef {{race: Race, now: string}} RaceFrame
 */
