/**
 * The seat that has more cards home than any other, if there is one. A team has no leader.
 * @template {{home: number}} Seat
 * @param {Seat[]} seats @param {string} format
 */
export function leaderOf(seats, format) {
  const [first, second] = seats.toSorted((a, b) => b.home - a.home);
  return format !== "team" && first?.home > second?.home ? first : undefined;
}
