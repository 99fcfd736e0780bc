/**
 * @typedef {object} Mistake
 * @property {number} seq
 * @property {string} move
 * @property {string} better
 * @property {string[]} plan
 * @property {string} reason
 * @property {number} chance
 * @property {number} loss
 *
 * @typedef {object} Analysis
 * @property {number} accuracy
 * @property {{seq: number, chance: number}[]} chances
 * @property {Mistake[]} mistakes
 * @property {string} ending
 *
 * @typedef {object} Review
 * @property {string} verdict
 * @property {number | null} lost_at
 * @property {boolean} sure
 * @property {{seq: number, line: string[]} | null} last_winnable
 */

export {};
