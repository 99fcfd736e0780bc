"""How often careless programs win the lessons' first game, against fresh deals.

python -m benchmarks.lessons.first_game [--games 1000] [--deal NUMBER]
"""

import argparse
from collections.abc import Callable
from statistics import fmean

from benchmarks.lessons import novice
from games.engine import Deck, numbered, shuffled
from games.puzzles.rules.lessons.course import FIRST_DEAL, FIRST_RULES
from games.solver import blind
from games.solver.judgement import CARELESS

_FIRST_SEED = 1000  # the deal was chosen with lower ones

PLAYERS: dict[str, Callable[[Deck, int], float]] = {
    "the novice, with no habits": novice.wins,
    "the same, overlooking half its moves": lambda deck, n: novice.wins(deck, n, overlooks=0.5),
    "the careless player": lambda deck, n: blind.win_share(deck, FIRST_RULES, 1, CARELESS, n),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--deal", type=int, default=FIRST_DEAL, help="to try another")
    options = parser.parse_args()
    deck, seeds = numbered(options.deal), range(_FIRST_SEED, _FIRST_SEED + options.games)
    for name, wins in PLAYERS.items():
        first = fmean(wins(deck, seed) for seed in seeds)
        fresh = fmean(wins(shuffled(f"first game {seed}"), seed) for seed in seeds)
        print(f"{name}: {first:.1%}, and {fresh:.1%} of fresh deals", flush=True)


if __name__ == "__main__":
    main()
