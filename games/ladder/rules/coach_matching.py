"""How closely a game follows the coach. The coach's choices come from short solver jobs."""

from collections.abc import Iterable

from games.engine import Move, State
from games.ladder.rules.grading import RunJob
from games.solver.coach.analysis import stretches_of
from games.solver.signs import same_plan

LATEST_GAMES = 5
_FEWEST_CHOICES, _SUSPECT_SHARE = 40, 0.9


def matches_in(start: State, log: Iterable[Move], run: RunJob) -> tuple[int, int]:
    """How many choices were the same as the coach's, and how many there were."""
    agreed = [
        same_plan(stretch.moves, plan)
        for stretch in stretches_of(start, log)[0]
        if stretch.shows_a_card and (plan := run("coach_choice", stretch.sight(0)))
    ]
    return sum(agreed), len(agreed)


def is_too_close(matches: int, choices: int) -> bool:
    """The arguments are totals over a player's LATEST_GAMES."""
    return choices >= _FEWEST_CHOICES and matches >= _SUSPECT_SHARE * choices
