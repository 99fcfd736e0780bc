"""Solves whole deals: those of tests/data/deals.tsv, whose verdicts are known, or fresh ones.

python -m benchmarks.solver_deals --draw 3 [--fresh 10000] [--no-shorten | --no-line] [--vegas]
"""

import argparse
import resource
import sys
from collections import Counter
from statistics import mean, median, quantiles
from time import perf_counter

from games.engine import Rules, Scoring, State, deal, default_max_recycles, shuffled
from games.solver.solve import decide, solve, warm_up
from games.solver.verdicts import Verdict
from tests.solver.deals import known_deals


def main() -> None:
    options = _options()
    scoring = Scoring.VEGAS if options.vegas else Scoring.STANDARD
    rules = Rules(options.draw, scoring, default_max_recycles(options.draw, scoring))
    if options.fresh:
        deals = [(shuffled(f"{options.seed} {n}"), Verdict.UNKNOWN) for n in range(options.fresh)]
    else:
        deals = [(known.deck, known.verdict) for known in known_deals(options.draw)]

    began = perf_counter()
    warm_up()
    print(f"warm-up: {perf_counter() - began:.1f} s")

    verdicts: Counter[Verdict] = Counter()
    times, lengths, recycles, wrong = [], [], [], 0
    for deck, expected in deals:
        began = perf_counter()
        job = deal(deck), rules, options.seconds
        verdict, line = solve(*job, shorten=options.shorten) if options.line else (decide(*job), ())
        times.append(1000 * (perf_counter() - began))
        verdicts[verdict] += 1
        wrong += {verdict, expected} == {Verdict.WINNABLE, Verdict.UNWINNABLE}
        if line:
            lengths.append(len(line))
            recycles.append(State.start(deck, rules).play_all(line).board.recycles)

    for verdict in Verdict:
        print(f"{verdict}: {verdicts[verdict]} ({verdicts[verdict] / len(deals):.2%})")
    print(f"ms: {_spread(times)}")
    if len(lengths) > 1:
        print(f"moves: {_spread(lengths)}")
        print(f"recycles: {_spread(recycles)}")
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MiB")
    if not options.fresh:
        print(f"contradictions: {wrong}")
    sys.exit(1 if wrong else 0)


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draw", type=int, choices=(1, 3), required=True)
    parser.add_argument("--seconds", type=float, default=1)
    parser.add_argument("--fresh", type=int, help="how many fresh deals to use")
    parser.add_argument("--seed", default="benchmark", help="of the fresh deals")
    parser.add_argument("--shorten", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--line", action=argparse.BooleanOptionalAction, default=True)
    parser.add_argument("--vegas", action="store_true")
    options = parser.parse_args()
    if options.vegas and not options.fresh:
        parser.error("the known verdicts do not hold in Vegas: add --fresh")
    return options


def _spread(values: list[float] | list[int]) -> str:
    middle, p95 = median(values), quantiles(values, n=20, method="inclusive")[-1]
    return f"median {middle:.2f}, mean {mean(values):.1f}, p95 {p95:.1f}, max {max(values):.1f}"


if __name__ == "__main__":
    main()
