"""Whether the ladder gives equal skill an equal rating, orders players better than win rate or best
score does, and flags the coach and no weaker player.

    python -m benchmarks.ladder --draw 3

Every player is a program that sees no hidden card, and the engine scores its games.
"""

import argparse
import random
import shelve
from collections.abc import Callable, MutableMapping
from contextlib import nullcontext
from itertools import chain, combinations
from statistics import fmean, median, stdev
from typing import Any

from benchmarks.fair_players import COACHES, PLAYERS
from benchmarks.ladder.bank import Bank
from benchmarks.ladder.careers import career, checks, ratings
from games.engine import Rules
from games.ladder.rules.decision_quality import LATEST_GAMES

GAMES = 40
VOLUMES = (15, GAMES, 100, 200)
CAREERS = 100


def compare(bank: Bank, runs: int) -> None:
    def scores(player: str) -> list[int]:
        tries = (bank.score(player, deck) for deck in random.choices(bank.anyhow, k=GAMES))
        return [score for score in tries if score is not None]

    measures: dict[str, Callable[[str], float]] = {
        "ladder rating": lambda player: ratings(GAMES, career(player, bank))[-1],
        "win rate": lambda player: len(scores(player)),
        "best score": lambda player: max(scores(player), default=-(10**6)),
    }
    print(
        f"After {GAMES} games, over {runs} runs: pairs in order (a tie is half), and all in order"
    )
    for name, measure in measures.items():
        tables = [[measure(player) for player in PLAYERS] for _ in range(runs)]
        pairs = [[(a < b) + (a == b) / 2 for a, b in combinations(table, 2)] for table in tables]
        in_order = fmean(min(each) == 1 for each in pairs)
        print(f"  {name:14} {fmean(map(fmean, pairs)):.1%}  {in_order:.1%}")


def describe(bank: Bank) -> None:
    by_looks = (sorted(decks, key=bank.looks) for decks in bank.bands.values())
    worst_quarter = {deck for decks in by_looks for deck in decks[: len(decks) // 4]}
    print(f"Mean rating of {CAREERS} careers after {VOLUMES} games; its deviation after {GAMES};")
    print(f"and the mean after {GAMES} if the worst-looking quarter of deals is resigned")
    for player in PLAYERS | COACHES:
        careers = [ratings(VOLUMES[-1], career(player, bank)) for _ in range(CAREERS)]
        means = " ".join(f"{fmean(each[games - 1] for each in careers):5.0f}" for games in VOLUMES)
        spread = stdev(each[GAMES - 1] for each in careers)
        picky = (career(player, bank, worst_quarter.__contains__) for _ in range(CAREERS))
        resigning = fmean(ratings(GAMES, each)[-1] for each in picky)
        print(f"  {player:11} {means}  ±{spread:3.0f}  {resigning:5.0f}")


def flag(bank: Bank) -> None:
    print(f"Of {CAREERS} careers of {GAMES} games: those flagged, and at which game (median);")
    print(f"and the loss a decision over {LATEST_GAMES} games, in points: least, median, most")
    for player in PLAYERS | COACHES:
        careers = [list(checks(player, bank, GAMES)) for _ in range(CAREERS)]
        flags = [[each.is_suspect(bank.rules.draw) for each in tallies] for tallies in careers]
        firsts = [each.index(True) + 1 for each in flags if any(each)]
        full = chain.from_iterable(tallies[LATEST_GAMES:] for tallies in careers)
        losses = [100 * each.mean_loss for each in full]
        print(
            f"  {player:11} {len(firsts):3} {median(firsts or [0]):3.0f}"
            f"  {min(losses):.2f} {median(losses):.2f} {max(losses):.2f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draw", type=int, choices=(1, 3), default=3)
    parser.add_argument("--deals", type=int, default=90, help="in each band")
    parser.add_argument("--judged", type=int, default=15, help="of those, for the flag")
    parser.add_argument("--runs", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", help="a file that keeps the deals and games for another run")
    options = parser.parse_args()
    random.seed(options.seed)
    kept: MutableMapping[str, Any]
    with shelve.open(options.keep, writeback=True) if options.keep else nullcontext({}) as kept:
        bank = Bank(Rules(options.draw), options.deals, kept)
        compare(bank, options.runs)
        describe(bank)
        flag(Bank(bank.rules, options.judged, kept))


if __name__ == "__main__":
    main()
