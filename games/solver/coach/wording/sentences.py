"""The sentences that advice is made of. A member's value is its English, and its message id."""

from enum import Enum, StrEnum

from games.engine import CARDS, Card
from games.engine.cards import show
from games.engine.errors import Phrase, gettext_noop, ngettext_lazy


class Says(StrEnum):
    # What to do.
    MOVE_ONTO = gettext_noop("Move {card} onto {other}.")
    MOVE_HOME = gettext_noop("Move {card} to its foundation.")
    MOVE_TO_GAP = gettext_noop("Move {card} to an empty column.")
    LEAVE = gettext_noop("Leave {card}, and draw on.")
    NOT_NEEDED = gettext_noop("No card in the columns could move onto it yet.")
    FINISH = gettext_noop("Every card can go home from here.")
    STUCK = gettext_noop("No useful moves are left.")
    NO_TURN = gettext_noop("The coach sees no way to turn over a card.")
    NO_FINISH = gettext_noop("The coach sees no way to finish.")

    # Translators: Each "That…" follows a sentence such as "Move 8♦ onto 9♣.", and means that move.
    TURNS = gettext_noop("That turns over a card.")
    TURNS_DEEPEST = gettext_noop("That turns over a card in the column that hides the most.")
    PLACE = gettext_noop("That makes a place for {card}.")
    SECOND_PLACE = gettext_noop("Then {card} and {other} each have a place.")
    GAP = gettext_noop("That empties a column for {card}.")
    LETS_HOME = gettext_noop("That lets {card} go home.")
    UNCOVERS = gettext_noop("That uncovers {card}.")
    SAVES_A_RECYCLE = gettext_noop("That gets you to {card} without a recycle.")
    BRINGS_UP = gettext_noop("That changes the draws, so that {card} comes up.")
    HELPS_BRING_UP = gettext_noop("That helps to bring up {card}.")
    SAFE = gettext_noop("No card will need to lie on it.")
    ON_THE_WAY = gettext_noop("It is on the way to {card}.")
    PASSING = gettext_noop("Otherwise you would draw past it.")
    LAST_PASS = gettext_noop("You cannot go through the stock again.")
    EARNS = gettext_noop("That earns ${dollars}.")
    THINS = gettext_noop("That leaves one card fewer to draw through.")
    EMPTIES = gettext_noop("That empties a column.")
    EMPTIES_ANOTHER = gettext_noop("That empties another column.")
    AIM = gettext_noop("The aim is the card under {card}.")

    # What a look through the stock is for.
    # Translators: {rank} is as on the cards, from 2 to 10, J, Q or K.
    WANT_RED = gettext_noop("Look out for a red {rank}, to make a place for {card}.")
    WANT_BLACK = gettext_noop("Look out for a black {rank}, to make a place for {card}.")
    NEXT_IS_FREE = gettext_noop("The next recycle is free.")
    BEYOND_A_RECYCLE = gettext_noop("{card} could still be played.")

    def of(self, **cards: Card) -> Phrase:
        return Phrase(self, {name: show(card) for name, card in cards.items()})


class Counts(Enum):
    # What to do. A recycle is not counted: on the table, one tap recycles and draws.
    DRAW_ONTO = ngettext_lazy(
        "Draw once, then move {card} onto {other}.",
        "Draw {count} times, then move {card} onto {other}.",
    )
    DRAW_HOME = ngettext_lazy(
        "Draw once, then move {card} to its foundation.",
        "Draw {count} times, then move {card} to its foundation.",
    )
    DRAW_TO_GAP = ngettext_lazy(
        "Draw once, then move {card} to an empty column.",
        "Draw {count} times, then move {card} to an empty column.",
    )
    DRAW_TO_NEW = ngettext_lazy(
        "Draw once, to a card that you have not seen.",
        "Draw {count} times, to a card that you have not seen.",
    )
    DRAW_ON = ngettext_lazy(
        "Draw: one card in the stock is still unseen.",
        "Draw: {count} cards in the stock are still unseen.",
    )

    # Why.
    SCORES = ngettext_lazy("That scores one point.", "That scores {count} points.")
    PREPARES = ngettext_lazy(
        "One more card has to move before {card} can.",
        "{count} more cards have to move before {card} can.",
    )

    # What it costs.
    FREE_RECYCLES = ngettext_lazy(
        "This takes a recycle, which is free.", "This takes {count} recycles, which are free."
    )
    PAID_RECYCLES = ngettext_lazy(
        "This takes a recycle, which costs {points} points.",
        "This takes {count} recycles, which cost {points} points.",
    )
    LAST_RECYCLES = ngettext_lazy(
        "This takes your last recycle.", "This takes your last {count} recycles."
    )
    SOME_RECYCLES = ngettext_lazy(
        "This takes one of the {left} recycles that you have left.",
        "This takes {count} of the {left} recycles that you have left.",
    )
    COSTS = ngettext_lazy("That costs one point.", "That costs {count} points.")
    RECYCLES_LEFT = ngettext_lazy("You have one recycle left.", "You have {count} recycles left.")

    def of(self, count: int, **params: Card | int) -> Phrase:
        singular, plural = self.value
        shown = {name: show(p) if isinstance(p, str) else p for name, p in params.items()}
        return Phrase(singular, {"count": count, **shown}, plural)


def cards_named(reason: Phrase) -> list[Card]:
    """In the order that the English first names them."""
    words = reason.words()
    return sorted((c for c in CARDS if show(c) in words), key=lambda card: words.index(show(card)))
