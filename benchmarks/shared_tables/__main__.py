"""How bots' games end at shared tables, how long they last, and how the strengths compare.

    python -m benchmarks.shared_tables [--tables 100] [--minutes N] [--only PART]

It is seeded, but which hard decks are proved in time depends on the machine. It prints Markdown.
"""

import argparse
import os
import random
import tempfile
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import count, islice, pairwise, product
from statistics import fmean, median, quantiles
from typing import NamedTuple

import django

from benchmarks.shared_tables.simulation import Ending, Outcome, play_table
from games.engine import CARDS, Deck, Rules, Table, deal, shuffled
from games.races.rules.bot_pace import Bot
from games.solver.blind import grade
from games.solver.solve import decide
from games.solver.verdicts import Difficulty, Verdict

EASY, MEDIUM, HARD = Difficulty
_DECKS_OF_A_SORT = 200
_SECONDS_FOR_A_PROOF = 0.02  # as on a site


class Setting(NamedTuple):
    is_team: bool
    levels: tuple[Difficulty, ...] = (MEDIUM, MEDIUM)
    draw: int = 1
    difficulty: Difficulty | None = EASY  # None is any shuffle
    has_quitter: bool = False  # the first seat is a person's, who stops at once


@cache
def decks_of(draw: int, difficulty: Difficulty | None) -> list[Deck]:
    rules = Rules(draw)

    def fits(deck: Deck) -> bool:
        if grade(deck, rules) is not difficulty:
            return False
        if difficulty is not HARD:  # grading has won it
            return True
        return decide(deal(deck), rules, _SECONDS_FOR_A_PROOF) is Verdict.WINNABLE

    decks: Iterator[Deck] = (shuffled(f"shared table {number}") for number in count())
    return list(islice(filter(fits, decks) if difficulty else decks, _DECKS_OF_A_SORT))


class Trial(NamedTuple):
    tables: int
    seconds: float
    paces: Mapping[Difficulty, float]

    def outcomes(self, setting: Setting) -> list[Outcome]:
        return [self._outcome(setting, random.Random(seed)) for seed in range(self.tables)]

    def _outcome(self, setting: Setting, chance: random.Random) -> Outcome:
        seats = len(setting.levels)
        decks = chance.sample(decks_of(setting.draw, setting.difficulty), seats)
        table = Table.start(seats, setting.is_team)
        people = (0,) if setting.has_quitter else range(seats)  # bots hurry only for people
        bots = [
            Bot(seat, level, self.paces[level], people, chance.getrandbits(32))
            for seat, level in enumerate(setting.levels)
        ]
        if setting.has_quitter:
            table, bots = table.without(0), bots[1:]
        return play_table(table, bots, decks, setting.draw, self.seconds)


def settings(is_team: bool) -> Iterator[Setting]:
    """Every size of table in each draw, on easy decks and on any, and then one change at a time."""
    usual = Setting(is_team)
    for draw, difficulty, seats in product((1, 3), (EASY, None), (2, 3, 4)):
        yield usual._replace(draw=draw, difficulty=difficulty, levels=(MEDIUM,) * seats)
    for difficulty in (MEDIUM, HARD):
        yield usual._replace(difficulty=difficulty)
    for level in (EASY, HARD):
        yield usual._replace(levels=(level, level))


def endings(trial: Trial, is_team: bool) -> None:
    """A game has fizzled if it ran out of moves before anyone had half their cards home."""
    heads = ["draw", "decks", "bots", *Ending, "fizzled", "minutes, median", "p95"]
    _print_row(heads)
    _print_row(["---"] * len(heads))
    for setting in settings(is_team):
        outcomes = trial.outcomes(setting)
        shares = [fmean(each.ending is ending for each in outcomes) for ending in Ending]
        shares.append(fmean(map(_has_fizzled, outcomes)))
        minutes = [each.seconds / 60 for each in outcomes]
        bots = f"{len(setting.levels)} {setting.levels[0]}"
        cells = [str(setting.draw), setting.difficulty or "any shuffle", bots]
        cells += [f"{share:.0%}" for share in shares]
        _print_row([*cells, f"{median(minutes):.1f}", f"{quantiles(minutes, n=20)[-1]:.1f}"])


def _print_row(cells: list[str]) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def _has_fizzled(outcome: Outcome) -> bool:
    return outcome.ending is Ending.OUT_OF_MOVES and max(outcome.homes) < len(CARDS) / 2


def strengths(trial: Trial) -> None:
    for weaker, stronger in pairwise(Difficulty):
        outcomes = trial.outcomes(Setting(False, (weaker, stronger)))
        won = fmean(each.homes[1] > each.homes[0] for each in outcomes)
        lost = fmean(each.homes[1] < each.homes[0] for each in outcomes)
        print(f"Against {weaker}, {stronger} wins {won:.0%} and loses {lost:.0%}")
    outcomes = trial.outcomes(Setting(False, (EASY, EASY), has_quitter=True))
    longest = max(each.seconds for each in outcomes)
    print(f"Left alone at the deal, an easy bot takes at most {longest:.0f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=100, help="for each row")
    parser.add_argument("--minutes", type=float, help="on the clock, if not the usual")
    parser.add_argument("--only", choices=["double", "team", "strengths"])
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="klondike_site.settings", KLONDIKE_DATA_DIR=folder)
        django.setup()
    from games.models.race import USUAL_SECONDS
    from games.play.services.bots import STRENGTHS

    paces = {level: strength.seconds_a_move for level, strength in STRENGTHS.items()}
    trial = Trial(asked.tables, 60 * asked.minutes if asked.minutes else USUAL_SECONDS, paces)
    for part in [asked.only] if asked.only else ["double", "team", "strengths"]:
        print(f"\n{part}\n")
        if part == "strengths":
            strengths(trial)
        else:
            endings(trial, is_team=part == "team")


if __name__ == "__main__":
    main()
