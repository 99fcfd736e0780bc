"""What jobs return. The server imports this, so it must not load the compiled solver."""

from typing import NamedTuple

from games.engine import Deck, Move
from games.solver.verdicts import Difficulty, Verdict


class WinnableDeal(NamedTuple):
    deck: Deck
    difficulty: Difficulty
    line: tuple[Move, ...]


class Assessment(NamedTuple):
    """How far into a game it could still be won. Positions are numbered from 0, the deal."""

    verdict: Verdict  # of the last position
    last_winnable: int | None  # the latest position proved winnable
    line: tuple[Move, ...]  # a winning line from that position
    is_sure: bool  # whether every later position is proved unwinnable
    guess: Move | None = None  # the blind player's move, when the verdict is unknown


class Failure(NamedTuple):
    """Stands for the result of a job that raised."""

    traceback: str


class Refused(NamedTuple):
    """Stands for the result of a job that raised an error which its caller expects."""

    error: Exception
