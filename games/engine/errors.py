"""The two ways input can be wrong, and the reasons that the engine gives."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Any, NamedTuple


def gettext_noop(message: str) -> str:
    """Marks a message for `makemessages`, as Django's function does, without importing Django."""
    return message


def ngettext_lazy(singular: str, plural: str) -> tuple[str, str]:
    """The same for a message with a plural. Django has no `ngettext_noop` to look for."""
    return singular, plural


class Reason(StrEnum):
    """A member's value is its English sentence, which is also its message id for translation."""

    NOT_A_MOVE = gettext_noop("That is not a move. Moves look like D, 7H>3, 7H>F, U, A or R.")
    EMPTY_DECK = gettext_noop("The deck is empty. Type 52 cards, such as 7H 10S AD.")
    # Translators: {faults} is one or more of the sentences "Unknown", "Repeated" and "Missing".
    BAD_DECK = gettext_noop("A deck has each of the 52 cards once. {faults}")
    UNKNOWN_CARDS = gettext_noop("Unknown: {cards}.")
    REPEATED_CARDS = gettext_noop("Repeated: {cards}.")
    MISSING_CARDS = gettext_noop("Missing: {cards}.")
    AND_MORE = gettext_noop("{cards} and {more} more")
    NO_DEAL = gettext_noop("The file held no deal.")
    SEVERAL_DEALS = gettext_noop("That is {count} deals. Give one at a time.")
    # Translators: Here and in the next five, {cause} is one or more whole sentences.
    AT_LINE = gettext_noop("Line {line}: {cause}")
    IN_DIGITS = gettext_noop("This looks like Klondike-Solver's digits. {cause}")
    IN_SOLVITAIRE = gettext_noop("This looks like Solvitaire's JSON. {cause}")
    IN_JSON = gettext_noop("This looks like JSON. {cause}")
    IN_PYSOL = gettext_noop("This looks like a PySol board. {cause}")
    IN_PRINTOUT = gettext_noop("This looks like Klondike-Solver's printout. {cause}")
    DIGIT_COUNT = gettext_noop("A deal has 156 digits, and this has {count}.")
    BAD_JSON = gettext_noop("It is cut short, or is not valid JSON near “{near}”.")
    # Translators: The words in quotation marks are part of the format, and stay in English.
    SOLVITAIRE_PARTS = gettext_noop('It needs "tableau piles", seven lists of cards, and "stock".')
    OTHER_JSON = gettext_noop('This JSON has neither "tableau piles" nor a "deck".')
    PYSOL_PARTS = gettext_noop('It needs "Talon:" and 24 cards, then a line for each column.')
    PRINTOUT_PARTS = gettext_noop(
        "It needs piles 0 to 12, each with its top card first, and a - before each face-down card."
    )
    MID_GAME = gettext_noop(
        "It is a position in mid-game, not a deal: that has seven piles of 1 to 7 cards, "
        "and 24 in the stock."
    )
    UPSIDE_DOWN = gettext_noop(
        "A pile ends with a face-down card. Give each one's bottom card first."
    )
    BARE_PILES = gettext_noop(
        "This looks like seven piles and a stock, but does not say which end of the stock is "
        "drawn first. Give it as Solvitaire's JSON, or as a PySol board."
    )
    FOREIGN_GENERATOR = gettext_noop(
        "This is a Klondike-Solver game number, which needs that program's own generator. "
        "Give its 156 digits instead."
    )
    ROUNDED_DIGITS = gettext_noop(
        "This looks like Klondike-Solver's digits, rounded by a spreadsheet. Keep them as text."
    )
    NUMBER_FOR_DECK = gettext_noop(
        "This looks like a deal's number. Say whose it is, as pysol-7, greenfelt-7 or klondike-7."
    )
    NO_DECK_COLUMN = gettext_noop('This looks like CSV, but no header names a column "deck".')
    OPEN_QUOTE = gettext_noop("This looks like CSV, but a quotation mark is not closed.")
    UNKNOWN_FORMAT = gettext_noop(
        "“{text}” is not a deal. Give 52 cards, 156 digits, Solvitaire's JSON, a PySol board, "
        "Klondike-Solver's printout or a Green Felt link with klondike?game= and a number. "
        "A comment starts with #."
    )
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
    NO_PILE = gettext_noop("No pile takes {card} now. Someone may have got there first.")
    NO_UNDO = gettext_noop("There is no undo at a shared table.")
    OUT_OF_REACH = gettext_noop("{card} is not a card that you can move now.")


def _in_english(singular: str, plural: str, count: int) -> str:
    return singular if count == 1 else plural


class Phrase(NamedTuple):
    """A reason and its parameters. A parameter may itself be a list of phrases, which may have
    been through JSON."""

    reason: str
    params: Mapping[str, Any] = {}
    plural: str = ""  # of the reason, if that depends on the parameter `count`

    def words(
        self,
        translate: Callable[[str], str] = str,
        translate_plural: Callable[[str, str, int], str] = _in_english,
    ) -> str:
        filled = {
            name: " ".join(Phrase(*each).words(translate, translate_plural) for each in value)
            if isinstance(value, list)
            else value
            for name, value in self.params.items()
        }
        if self.plural:
            sentence = translate_plural(self.reason, self.plural, self.params["count"])
        else:
            sentence = translate(self.reason)
        return sentence.format_map(filled) if filled else sentence


class RefusalError(Exception):
    """Carries a `reason` and its `params`. `str()` gives English; `words` translates."""

    def __init__(self, reason: str = "", /, **params: object) -> None:
        self.reason, self.params = reason, params
        super().__init__(self.words())

    def words(self, translate: Callable[[str], str] = str) -> str:
        return Phrase(self.reason, self.params).words(translate)


class MalformedError(RefusalError, ValueError):
    """The text is not a deck, a move or a set of options at all."""


class IllegalMoveError(RefusalError, ValueError):
    """The move is well formed, but the rules refuse it in this position."""
