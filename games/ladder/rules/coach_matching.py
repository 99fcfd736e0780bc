"""How closely a game follows the coach. The coach's choices come from short solver jobs."""

from collections.abc import Iterable

from games.engine import Move, Sight, State
from games.ladder.rules.grading import RunJob
from games.solver.coach.analysis import stretches_of
from games.solver.signs import same_plan

LATEST_GAMES = 5
_FEWEST_CHOICES, _SUSPECT_SHARE = 40, 0.9


def plans_in(start: State, log: Iterable[Move]) -> list[tuple[Sight, list[Move]]]:
    """For each card that the player turned up: what they saw, and the moves that led to it."""
    stretches, _ = stretches_of(start, log)
    return [(each.sight(0), each.moves) for each in stretches if each.shows_a_card]


def matches_in(plans: Iterable[tuple[Sight, list[Move]]], run: RunJob) -> tuple[int, int]:
    """How many choices were the same as the coach's, and how many there were."""
    agreed = [
        same_plan(moves, plan) for sight, moves in plans if (plan := run("coach_choice", sight))
    ]
    return sum(agreed), len(agreed)


def is_too_close(matches: int, choices: int) -> bool:
    """The arguments are totals over a player's LATEST_GAMES."""
    return choices >= _FEWEST_CHOICES and matches >= _SUSPECT_SHARE * choices
