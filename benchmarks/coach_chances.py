"""Follows the coach's advice through fresh deals, and compares each chance with the share won.

python -m benchmarks.coach_chances --draw 3 [--vegas] [--deals 2000]
"""

import argparse
from collections import defaultdict
from math import hypot
from statistics import fmean, quantiles
from time import perf_counter

from games.engine import Move, Rules, Scoring, Sight, State, default_max_recycles, shuffled
from games.solver.coach.advice import advise, warm_up
from games.solver.referee import Record


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draw", type=int, choices=(1, 3), required=True)
    parser.add_argument("--vegas", action="store_true")
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--seed", default="chances", help="of the deals")
    options = parser.parse_args()
    scoring = Scoring.VEGAS if options.vegas else Scoring.STANDARD
    rules = Rules(options.draw, scoring, default_max_recycles(options.draw, scoring))
    warm_up()

    record, seconds = Record(rules), list[float]()
    tenths = defaultdict[int, dict[int, list[tuple[float, bool]]]](dict)
    for number in range(options.deals):
        deck = shuffled(f"{options.seed} {number}")
        moves, chances, times = followed(State.start(deck, rules))
        is_won = record.add(deck, moves, sum(times))
        seconds += times
        for chance in chances:
            tenths[min(int(chance * 10), 9)].setdefault(number, []).append((chance, is_won))

    print(record)
    p95, longest = 1000 * quantiles(seconds, n=20)[-1], 1000 * max(seconds)
    print(f"advice takes {p95:.0f} ms at p95, and {longest:.0f} ms at most")
    print("tenth  positions  games  chance    won    gap  standard error")
    for tenth, games in sorted(tenths.items()):
        print(f"{tenth:5} {summary(list(games.values()))}")


def summary(games: list[list[tuple[float, bool]]]) -> str:
    """A game's positions share one result, so the error is worked out over games."""
    rows = [row for game in games for row in game]
    said, won = map(fmean, zip(*rows, strict=True))
    residuals = (sum(chance - is_won - (said - won) for chance, is_won in game) for game in games)
    gap, error = 100 * (said - won), 100 * hypot(*residuals) / len(rows)
    return f"{len(rows):10} {len(games):6} {said:7.1%} {won:6.1%} {gap:+6.1f} {error:6.1f}"


def followed(state: State) -> tuple[list[Move], list[float], list[float]]:
    """The moves played, and each advice's chance and seconds."""
    moves: list[Move] = []
    chances, times = [], []
    while not state.is_over:
        began = perf_counter()
        advice = advise(Sight.of(state))
        times.append(perf_counter() - began)
        chances.append(advice.chance)
        if not advice.plan:
            break
        state = state.play_all(advice.plan)
        moves += advice.plan
    return moves, chances, times


if __name__ == "__main__":
    main()
