"""A player's bests and runs of wins, over the games that their statistics count."""

from typing import NamedTuple

from accounts.models import Player
from games.progress.queries.careers import career_of
from games.progress.rules.career import Bests, Options


class Records(NamedTuple):
    run: int  # wins since the last loss
    best_run: int
    bests: dict[Options, Bests]  # for each set of options that they have won with


def records_of(player: Player) -> Records:
    career = career_of(player)
    return Records(career.run, career.best_run, dict(career.bests))
