"""The arithmetic of puzzle ratings: OpenSkill, with the puzzle as the player's opponent.

Anyone can learn a solution, and guests and accounts cost nothing, so a puzzle's own rating is
guarded three ways. Only an established player's attempt moves it; it moves little in a day, however
many of them try; and it never strays far from its first rating.
"""

from datetime import date
from typing import NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating

PROVISIONAL_ATTEMPTS = 15  # with fewer rated attempts, a player's rating is provisional
MOST_DAILY_SHIFT, MOST_SHIFT = 20, 400  # of a puzzle's rating: in a day, and in all

_LOWEST_RATING = 100
# Solving lifts nobody further than this above the puzzle's rating. Otherwise easy puzzles would
# give points without limit.
_LARGEST_LEAD = 600


def _undamped(*_: object) -> float:
    """OpenSkill's gamma. Its default is for teams, and would settle a new rating too slowly."""
    return 1


# In rating points. Between settled ratings, a lead of 400 is about ten to one.
_MODEL = PlackettLuce(beta=110, gamma=_undamped)
# OpenSkill's tau, the doubt that each attempt adds. Players improve, and puzzles do not change.
_PLAYER_DRIFT, _PUZZLE_DRIFT = 10, 4


class Skill(NamedTuple):
    """A player's rating. The defaults are a newcomer's."""

    rating: int = 1000
    sigma: float = 350
    attempts: int = 0  # rated ones

    @property
    def is_provisional(self) -> bool:
        return self.attempts < PROVISIONAL_ATTEMPTS


class Difficulty(NamedTuple):
    """A puzzle's rating. Until play has moved it, it is `Difficulty(puzzle.first_rating)`."""

    rating: int
    sigma: float = 80
    moved_on: date | None = None
    moved_by: int = 0  # on that day, in all


def skill_after(skill: Skill, difficulty: Difficulty, *, solved: bool) -> Skill:
    """After a first attempt. `difficulty` is the puzzle's from before it."""
    player, _ = _rated(skill, difficulty, solved, _PLAYER_DRIFT)
    change = round(player.mu) - skill.rating
    if solved:
        change = min(max(change, 1), max(difficulty.rating + _LARGEST_LEAD - skill.rating, 0))
    else:
        change = max(min(change, -1), _LOWEST_RATING - skill.rating)
    return Skill(skill.rating + change, player.sigma, skill.attempts + 1)


def difficulty_after(
    difficulty: Difficulty,
    first_rating: int,
    skill: Skill,
    *,
    solved: bool,
    is_trusted: bool,
    today: date,
) -> Difficulty:
    """After a first attempt. `skill` is the player's from before it. Guests and programs are not
    trusted, nor is anyone whom an operator has taken off the board."""
    if not is_trusted or skill.is_provisional:
        return difficulty
    _, puzzle = _rated(skill, difficulty, solved, _PUZZLE_DRIFT)
    at_dawn = difficulty.rating - (difficulty.moved_by if difficulty.moved_on == today else 0)
    rating = _within(_within(round(puzzle.mu), at_dawn, MOST_DAILY_SHIFT), first_rating, MOST_SHIFT)
    if rating == difficulty.rating:  # or a crowd could shrink its sigma, and so slow its recovery
        return difficulty
    return Difficulty(rating, puzzle.sigma, today, rating - at_dawn)


def _rated(
    skill: Skill, difficulty: Difficulty, solved: bool, drift: float
) -> tuple[PlackettLuceRating, PlackettLuceRating]:
    sides = [[_MODEL.rating(side.rating, side.sigma)] for side in (skill, difficulty)]
    [player], [puzzle] = _MODEL.rate(sides, [1, 2] if solved else [2, 1], tau=drift)
    return player, puzzle


def _within(value: int, centre: int, reach: int) -> int:
    return min(max(value, centre - reach), centre + reach)
