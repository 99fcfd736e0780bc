/**
 * The shapes that the server sends. docs/api.md describes them.
 *
 * @typedef {string} Card A rank and a suit, as in "7H" or "TS".
 *
 * @typedef {object} Rules
 * @property {number} draw
 * @property {string} scoring
 * @property {number | null} max_recycles
 * @property {boolean} [shared] Whether the foundations are shared. `rulesOf` adds it.
 *
 * @typedef {object} ServerBoard
 * @property {number} stock
 * @property {number} waste_size
 * @property {Card[]} waste
 * @property {Record<string, number>} foundations
 * @property {{down: number, up: Card[]}[]} tableau
 *
 * @typedef {object} Game
 * @property {string} id
 * @property {string} kind
 * @property {boolean} ranked
 * @property {"playing" | "won" | "lost"} status
 * @property {Rules} rules
 * @property {{source: string, number_text: string | null, numbering: string | null,
 *   difficulty: string | null}} deal
 * @property {number} seq
 * @property {number} score
 * @property {number} moves
 * @property {number} recycles
 * @property {number} ms
 * @property {string | null} clock_at
 * @property {string | null} deadline
 * @property {number} peek_cost
 * @property {boolean} allows_hints
 * @property {boolean} allows_peeks
 * @property {boolean} can_finish
 * @property {boolean} stuck
 * @property {"free" | "peek" | null} next_undo
 * @property {number} next_recycle
 * @property {string} commitment
 * @property {ServerBoard} board
 *
 * @typedef {object} Replay
 * @property {string} id
 * @property {Game["status"]} status
 * @property {Rules} rules
 * @property {string} commitment
 * @property {number} start_score
 * @property {{seq: number, move: string, ms: number, score: number}[]} moves
 * @property {string} [deck]
 * @property {string} [salt]
 * @property {(Card | null)[]} [seen]
 *
 * @typedef {{type: "state", game: Game, now: string}
 *   | {type: "ack", seq: number, game: Game}
 *   | {type: "error", seq: number | null, code: string, message: string}} GameFrame
 */
