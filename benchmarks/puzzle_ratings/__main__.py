"""Whether 30 puzzles put solvers of five search depths in order, whether first ratings predict
which they fail, and how far looking answers up moves a puzzle's rating. Every player is a program.

    python -m benchmarks.puzzle_ratings

It exits with 1 if fewer than 90% of the runs have all five in order.
"""

import argparse
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from random import Random

from benchmarks.puzzle_ratings.ordering import order_by_depth, order_by_odds, print_predictions
from benchmarks.puzzle_ratings.pushing import print_busy_site, print_correction, print_crowds
from benchmarks.puzzle_ratings.solvers import outcomes_of
from games.puzzles.rules.catalogue import catalogue

LEAST_IN_ORDER = 0.9


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200, help="careers for each solver")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--processes", type=int, default=os.cpu_count())
    options = parser.parse_args()
    with ProcessPoolExecutor(options.processes) as pool:
        played = pool.map(outcomes_of, catalogue().values(), chunksize=10)
        outcomes = dict(zip(catalogue(), played, strict=True))
    print_predictions(outcomes)
    in_order = order_by_depth(outcomes, options.runs, Random(options.seed))
    order_by_odds(options.runs, Random(options.seed))
    for trial in (print_crowds, print_correction, print_busy_site):
        trial(Random(options.seed))
    sys.exit(in_order < LEAST_IN_ORDER)


if __name__ == "__main__":
    main()
