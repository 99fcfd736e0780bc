"""A puzzle: a position in which all that matters can be seen, and a goal."""

from dataclasses import dataclass
from enum import StrEnum

from games.engine import Board, CardMove, Move, Rules
from games.puzzles.rules.themes import PuzzleTheme


class Goal(StrEnum):
    TURN = "turn"  # any face-down card, in the fewest card moves
    WIN = "win"


@dataclass(frozen=True, slots=True)
class Puzzle:
    id: str
    goal: Goal
    rules: Rules  # `max_recycles` is how many are left
    board: Board  # every face-down card is UNSEEN, so there is none to leak
    solution: tuple[Move, ...]  # one with the fewest card moves, and its draws
    themes: tuple[PuzzleTheme, ...]
    first_rating: int

    @property
    def card_moves(self) -> int | None:
        """How many the player may make. An ending has no limit."""
        if self.goal is Goal.WIN:
            return None
        return sum(isinstance(move, CardMove) for move in self.solution)
