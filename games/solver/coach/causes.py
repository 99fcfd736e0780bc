"""What a mistaken move did."""

from enum import StrEnum
from typing import NamedTuple

from games.engine import Action, Card, CardMove, Move, Sight
from games.engine.errors import Phrase, gettext_noop
from games.solver.coach.decisions import Judge
from games.solver.coach.themes import Theme


class Harm(StrEnum):
    """A member's value is its English sentence, which is also its message id for translation."""

    RESIGNED = gettext_noop("The game was given up while it could still go on.")
    UNKNOWN = gettext_noop("This move left a lower chance, for no one simple reason.")


class Cause(NamedTuple):
    theme: Theme
    sentence: Phrase
    cards: tuple[Card, ...]  # that it speaks of, the moved one first


def cause_of(sight: Sight, move: Move, plan: tuple[Move, ...], loss: float, judge: Judge) -> Cause:
    if move is Action.RESIGN:
        return Cause(Theme.GAVE_UP, Phrase(Harm.RESIGNED), ())
    cards = (move.card,) if isinstance(move, CardMove) else ()
    return Cause(Theme.OTHER, Phrase(Harm.UNKNOWN), cards)
