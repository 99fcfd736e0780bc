"""The coach's and the blind player's results on fresh deals, each game replayed by the engine.

python -m benchmarks.coach_games --draw 3 [--vegas] [--deals 4000] [--effort 1 0 0] [--noise 0.2]
"""

import argparse
from functools import partial
from time import perf_counter

from games.engine import Rules, Scoring, default_max_recycles, shuffled
from games.solver import blind, solve
from games.solver.coach import advice
from games.solver.coach.findings import FULL_EFFORT, Effort
from games.solver.referee import Player, Record


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draw", type=int, choices=(1, 3), required=True)
    parser.add_argument("--vegas", action="store_true")
    parser.add_argument("--deals", type=int, default=4000)
    parser.add_argument("--seed", default="benchmark", help="of the deals")
    budget, names = FULL_EFFORT[:3], Effort._fields[:3]
    parser.add_argument("--effort", type=int, nargs=3, default=budget, metavar=names)
    parser.add_argument("--noise", type=float, default=0)
    options = parser.parse_args()
    scoring = Scoring.VEGAS if options.vegas else Scoring.STANDARD
    rules = Rules(options.draw, scoring, default_max_recycles(options.draw, scoring))
    effort = Effort(*options.effort)._replace(noise=options.noise)
    players: dict[str, Player] = {
        "blind": partial(blind.blind_game, seed=0),
        "coach": partial(advice.coach_game, effort=effort),
    }
    solve.warm_up()
    advice.warm_up()
    for name, player in players.items():
        record = Record(rules)
        for number in range(options.deals):
            deck, began = shuffled(f"{options.seed} {number}"), perf_counter()
            moves = player(deck, rules)
            record.add(deck, moves, perf_counter() - began)
        print(f"{name}: {record}", flush=True)


if __name__ == "__main__":
    main()
