"""The novice's wins on the same fresh deals, as it takes up one habit after another.

python -m benchmarks.lessons.habits [--deals 4000]
"""

import argparse
from math import sqrt
from statistics import fmean, stdev

from benchmarks.lessons.novice import Habit, wins
from games.engine import shuffled


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=4000)
    decks = [shuffled(f"habits {number}") for number in range(parser.parse_args().deals)]
    habits: set[Habit] = set()
    before = [wins(deck, seed) for seed, deck in enumerate(decks)]
    print(f"no habits: {fmean(before):.1%}", flush=True)
    for habit in Habit:
        habits.add(habit)
        after = [wins(deck, seed, habits) for seed, deck in enumerate(decks)]
        gains = [new - old for new, old in zip(after, before, strict=True)]
        margin = 1.96 * stdev(gains) / sqrt(len(gains))
        print(f"and {habit}: {fmean(after):.1%} ({fmean(gains):+.1%} ± {margin:.1%})", flush=True)
        before = after


if __name__ == "__main__":
    main()
