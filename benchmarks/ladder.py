"""Whether the ladder orders players better than win rate or best score does.

    python -m benchmarks.ladder --draw 3

Five programs play a bank of random deals and a bank of ladder deals, and the engine scores their
games. Each career then draws its deals from a bank, with replacement.
"""

import argparse
import json
import random
import time
from collections.abc import Callable, Iterator
from itertools import combinations, count, islice
from pathlib import Path
from statistics import fmean, stdev
from typing import NamedTuple

from benchmarks.fair_players import PLAYERS, run_here
from games.engine import Deck, Rules, Sight, State, Status, shuffled
from games.ladder.rules.bands import BANDS, band_of
from games.ladder.rules.grading import graded
from games.ladder.rules.stakes import LadderSkill, next_stakes
from games.solver.coach.advice import advise

GAMES = 40
VOLUMES = (15, 40, 100, 200, 400)


class Played(NamedTuple):
    rating: int
    looks: float  # the coach's chance from the opening cards
    scores: dict[str, list[int | None]]  # of each player's tries; None is a loss

    def attempt(self, player: str) -> int | None:
        return random.choice(self.scores[player])


def played(deck: Deck, rules: Rules, rating: int, tries: int) -> Played:
    start = State.start(deck, rules)
    ends = {n: [start.play_all(p(deck, rules)) for _ in range(tries)] for n, p in PLAYERS.items()}
    scores = {n: [e.score if e.status is Status.WON else None for e in ends[n]] for n in ends}
    return Played(rating, advise(Sight.of(start)).chance if rating else 0, scores)


def banks(rules: Rules, deals: int) -> tuple[list[Played], list[Played]]:
    decks = (shuffled(f"ladder trial {random.random()}") for _ in count())
    anyhow = [played(deck, rules, 0, tries=1) for deck in islice(decks, 2 * deals)]
    room, ladder, seconds = dict.fromkeys(BANDS, deals // len(BANDS)), [], 0.0
    while wanted := [band for band in BANDS if room[band]]:
        deck, began = next(decks), time.process_time()
        found = graded(deck, rules, run_here, wanted)
        seconds += time.process_time() - began
        if found:
            room[next(band for band in wanted if found.rating in band)] -= 1
            ladder.append(played(deck, rules, found.rating, tries=2))
    print(f"Finding and grading took {seconds / len(ladder):.1f} s of CPU a deal")
    return anyhow, ladder


def career(
    player: str, bank: list[Played], resigns: Callable[[Played], bool] = lambda _: False
) -> Iterator[int]:
    """The rating after each game."""
    bands = {band: [deal for deal in bank if deal.rating in band] for band in BANDS}
    skill = LadderSkill()
    while True:
        deal = random.choice(bands[band_of(skill.rating)])
        _, win, loss, sigma_change = next_stakes(skill)
        is_won = not resigns(deal) and deal.attempt(player) is not None
        skill = skill.changed(win if is_won else loss, sigma_change)
        yield skill.rating


def after(games: int, ratings: Iterator[int]) -> int:
    return next(islice(ratings, games - 1, None))


def compare(anyhow: list[Played], ladder: list[Played], runs: int) -> None:
    def scores(player: str) -> list[int]:
        tries = (deal.attempt(player) for deal in random.choices(anyhow, k=GAMES))
        return [score for score in tries if score is not None]

    measures: dict[str, Callable[[str], float]] = {
        "ladder rating": lambda player: after(GAMES, career(player, ladder)),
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


def describe(anyhow: list[Played], ladder: list[Played], runs: int) -> None:
    worst_quarter = sorted(deal.looks for deal in ladder)[len(ladder) // 4]
    print(f"Random deals won; mean rating after {VOLUMES} games; its deviation after {GAMES};")
    print(f"and the mean after {GAMES} if the worst-looking quarter of deals is resigned")
    for player in PLAYERS:
        won = fmean(deal.scores[player][0] is not None for deal in anyhow)
        careers = [list(islice(career(player, ladder), VOLUMES[-1])) for _ in range(runs)]
        means = " ".join(f"{fmean(each[games - 1] for each in careers):5.0f}" for games in VOLUMES)
        spread = stdev(each[GAMES - 1] for each in careers)
        picky = (career(player, ladder, lambda d: d.looks < worst_quarter) for _ in range(runs))
        resigning = fmean(after(GAMES, each) for each in picky)
        print(f"  {player:11} {won:4.0%}  {means}  ±{spread:3.0f}  {resigning:5.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draw", type=int, choices=(1, 3), default=3)
    parser.add_argument("--deals", type=int, default=180, help="ladder deals; twice as many random")
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a file that keeps the banks for another run")
    options = parser.parse_args()
    random.seed(options.seed)
    if options.keep and options.keep.exists():
        anyhow, ladder = ([Played(*d) for d in b] for b in json.loads(options.keep.read_text()))
    else:
        anyhow, ladder = banks(Rules(options.draw), options.deals)
        if options.keep:
            options.keep.write_text(json.dumps([anyhow, ladder]))
    compare(anyhow, ladder, options.runs)
    describe(anyhow, ladder, options.runs // 4)


if __name__ == "__main__":
    main()
