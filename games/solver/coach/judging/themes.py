"""The kinds of mistake. It needs neither Django nor Numba."""

from enum import StrEnum

from games.engine.errors import gettext_noop


class Theme(StrEnum):
    HOME_TOO_SOON = "home_too_soon"
    STOCK_ORDER = "stock_order"
    STOCK_TOO_SOON = "stock_too_soon"
    WRONG_KING = "wrong_king"
    WRONG_TWIN = "wrong_twin"
    EMPTY_COLUMN = "empty_column"
    BLOCKED_CARD = "blocked_card"
    MISSED_MOVE = "missed_move"
    GAVE_UP = "gave_up"
    OTHER = "other"

    @property
    def label(self) -> str:
        """Its name, as a message id."""
        return _WORDS[self][0]

    @property
    def description(self) -> str:
        """How to avoid it, as a message id."""
        return _WORDS[self][1]


_WORDS = {
    Theme.HOME_TOO_SOON: (
        gettext_noop("Home too soon"),
        gettext_noop("Keep a card in the columns while a lower one may need to lie on it."),
    ),
    Theme.STOCK_ORDER: (
        gettext_noop("Stock out of step"),
        gettext_noop("In draw 3, check which later cards come up before you take one."),
    ),
    Theme.STOCK_TOO_SOON: (
        gettext_noop("Stock card too soon"),
        gettext_noop("Leave a card in the stock until it helps. Another may need its place."),
    ),
    Theme.WRONG_KING: (
        gettext_noop("Wrong King"),
        gettext_noop("Keep an empty column for the King that frees the most cards."),
    ),
    Theme.WRONG_TWIN: (
        # Translators: Twins are the two cards of one rank and colour.
        gettext_noop("Wrong twin"),
        gettext_noop("When two cards fit one place, give it to the one that frees more."),
    ),
    Theme.EMPTY_COLUMN: (
        gettext_noop("Column emptied for nothing"),
        gettext_noop("Empty a column only when a King is ready to use it."),
    ),
    Theme.BLOCKED_CARD: (
        gettext_noop("Card blocked"),
        gettext_noop("Before you cover a card, see whether it will soon need to go home."),
    ),
    Theme.MISSED_MOVE: (
        gettext_noop("Missed move"),
        gettext_noop("Before you draw, look for a move that may not come again."),
    ),
    Theme.GAVE_UP: (
        gettext_noop("Gave up early"),
        gettext_noop("Before you resign, go through the stock and the columns once more."),
    ),
    Theme.OTHER: (
        gettext_noop("Other mistakes"),
        gettext_noop("Compare your move with the coach's plan."),
    ),
}
