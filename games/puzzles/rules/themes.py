"""What a puzzle is about. scripts/make_puzzles/themes.py has the exact test of each."""

from enum import StrEnum

from games.engine.errors import gettext_noop
from games.solver.coach.judging.themes import Theme


class PuzzleTheme(StrEnum):
    # A mistake, as the coach names it, that the puzzle invites.
    HOME_TOO_SOON = Theme.HOME_TOO_SOON
    STOCK_ORDER = Theme.STOCK_ORDER
    STOCK_TOO_SOON = Theme.STOCK_TOO_SOON
    WRONG_KING = Theme.WRONG_KING
    WRONG_TWIN = Theme.WRONG_TWIN
    EMPTY_COLUMN = Theme.EMPTY_COLUMN
    BLOCKED_CARD = Theme.BLOCKED_CARD
    MISSED_MOVE = Theme.MISSED_MOVE
    GAVE_UP = Theme.GAVE_UP

    # What its solution does.
    KING_SPACE = "king_space"
    SPLIT_RUN = "split_run"
    TAKE_BACK = "take_back"
    ENDING = "ending"

    @property
    def label(self) -> str:
        """Its name, as a message id."""
        return _WORDS[self][0] if self in _WORDS else Theme(self).label

    @property
    def description(self) -> str:
        """What to look for, as a message id."""
        return _WORDS[self][1] if self in _WORDS else Theme(self).description


_WORDS = {
    PuzzleTheme.KING_SPACE: (
        gettext_noop("Room for a King"),
        gettext_noop("Clear a column, so that a King can move into it."),
    ),
    PuzzleTheme.SPLIT_RUN: (
        gettext_noop("Split a run"),
        gettext_noop("Move part of a run, to reach the card under it."),
    ),
    PuzzleTheme.TAKE_BACK: (
        gettext_noop("Back from a foundation"),
        gettext_noop("Bring a card down from its foundation, to make a place for another."),
    ),
    PuzzleTheme.ENDING: (
        gettext_noop("Ending"),
        gettext_noop("Nothing is face down, but the cards go home only in the right order."),
    ),
}
