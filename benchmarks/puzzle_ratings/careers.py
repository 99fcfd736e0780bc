"""Players on a new site, with the server's own choice of the next puzzle and its arithmetic."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from random import Random

from games.puzzles.rules.choice import RECENT, next_puzzle
from games.puzzles.rules.ratings import Difficulty, Skill, difficulty_after, skill_after

Solver = Callable[[str], bool]  # whether they solve the puzzle with this id


def solves_by_odds(strength: float, rating: int, rng: Random) -> bool:
    """A player who is only a formula: 400 above the puzzle's true rating is ten to one."""
    return bool(rng.random() < 1 / (1 + 10 ** ((rating - strength) / 400)))


@dataclass
class Site:
    first_ratings: dict[str, int]
    rng: Random
    today: date = date(2026, 1, 1)
    moved: dict[str, Difficulty] = field(default_factory=dict)

    def difficulty_of(self, puzzle: str) -> Difficulty:
        return self.moved.get(puzzle) or Difficulty(self.first_ratings[puzzle])

    def shift_of(self, puzzle: str) -> int:
        return self.difficulty_of(puzzle).rating - self.first_ratings[puzzle]

    def next_day(self) -> None:
        self.today += timedelta(days=1)

    def attempt(self, skill: Skill, puzzle: str, *, solved: bool, is_trusted: bool) -> Skill:
        before, first = self.difficulty_of(puzzle), self.first_ratings[puzzle]
        after = difficulty_after(
            before, first, skill, solved=solved, is_trusted=is_trusted, today=self.today
        )
        if after != before:
            self.moved[puzzle] = after
        return skill_after(skill, before, solved=solved)

    def career(self, solves: Solver, *, is_trusted: bool) -> Iterator[Skill]:
        """A newcomer's rating after each puzzle."""
        skill, unseen, seen = Skill(), dict(self.first_ratings), list[str]()
        while unseen:
            unseen |= {id: each.rating for id, each in self.moved.items() if id in unseen}
            puzzle = next_puzzle(unseen, skill, self.rng, seen[-RECENT:])
            del unseen[puzzle]
            seen.append(puzzle)
            skill = self.attempt(skill, puzzle, solved=solves(puzzle), is_trusted=is_trusted)
            yield skill
