"""The two ways input can be wrong, and the reasons that the engine gives."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import NamedTuple


def gettext_noop(message: str) -> str:
    """Marks a message for `makemessages`, as Django's function does, without importing Django."""
    return message


class Reason(StrEnum):
    """A member's value is its English sentence, which is also its message id for translation."""

    NOT_A_MOVE = gettext_noop("That is not a move. Moves look like D, 7H>3, 7H>F, U, A or R.")
    EMPTY_DECK = gettext_noop("The deck is empty. Type 52 cards, such as 7H 10S AD.")
    # Translators: {faults} is one or more of the sentences "Unknown", "Repeated" and "Missing".
    BAD_DECK = gettext_noop("A deck has each of the 52 cards once. {faults}")
    UNKNOWN_CARDS = gettext_noop("Unknown: {cards}.")
    MANY_UNKNOWN_CARDS = gettext_noop("Unknown: {cards} and {more} more.")
    REPEATED_CARDS = gettext_noop("Repeated: {cards}.")
    MISSING_CARDS = gettext_noop("Missing: {cards}.")
    BAD_DEAL_NUMBER = gettext_noop("Deal numbers run from 1 to {last}.")
    BAD_DRAW = gettext_noop("Draw 1 or 3 cards at a time.")
    BAD_RECYCLES = gettext_noop("Allow 0 to {most} recycles, or set no limit.")
    UNKNOWN_RULES = gettext_noop("Rules version {version} has no {scoring} scoring.")

    GAME_OVER = gettext_noop("This game is over.")
    NOTHING_TO_UNDO = gettext_noop("There is nothing to undo.")
    CANNOT_FINISH = gettext_noop("Auto-complete cannot finish the game from here.")
    NOT_A_STEP = gettext_noop("{move} is neither a draw nor a card move.")
    NOTHING_TO_DRAW = gettext_noop("There are no cards left to draw.")
    NO_RECYCLES = gettext_noop("There are no recycles left.")
    COVERED = gettext_noop("{card} is covered, so it cannot go to a foundation.")
    NOT_NEXT = gettext_noop("{card} is not the next card on its foundation.")
    DOES_NOT_FIT = gettext_noop("{card} does not go on {target}.")
    NEEDS_A_KING = gettext_noop("Only a King goes to an empty column.")
    ALREADY_HOME = gettext_noop("{card} is already on its foundation.")
    NO_TAKE_BACKS = gettext_noop("In Vegas, cards stay on the foundations.")
    OUT_OF_REACH = gettext_noop("{card} is not a card that you can move now.")


class Phrase(NamedTuple):
    """A reason and its parameters. A parameter may itself be a list of phrases."""

    reason: str
    params: Mapping[str, object] = {}

    def words(self, translate: Callable[[str], str] = str) -> str:
        filled = {
            name: " ".join(each.words(translate) for each in value)
            if isinstance(value, list)
            else value
            for name, value in self.params.items()
        }
        sentence = translate(self.reason)
        return sentence.format_map(filled) if filled else sentence


class RefusalError(Exception):
    """Carries a `reason` and its `params`. `str()` gives English; the edges translate."""

    def __init__(self, reason: str = "", /, **params: object) -> None:
        self.reason, self.params = reason, params
        super().__init__(self.words())

    def words(self, translate: Callable[[str], str] = str) -> str:
        return Phrase(self.reason, self.params).words(translate)


class MalformedError(RefusalError, ValueError):
    """The text is not a deck, a move or a set of options at all."""


class IllegalMoveError(RefusalError, ValueError):
    """The move is well formed, but the rules refuse it in this position."""
