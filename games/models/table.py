from functools import lru_cache

from django.db import models

from games.engine import SUITS, Card, Pile, Table
from games.models.race import Race


class SharedTable(models.Model):
    """What the games at one table share. Only the ledger changes it, under its row lock, in the
    transaction that saves a move. Like the seats, it outlives its players' accounts."""

    race = models.OneToOneField(Race, models.CASCADE, primary_key=True, related_name="table")
    is_team = models.BooleanField("team")
    game_ids = models.JSONField(help_text="By seat")
    order = models.TextField(blank=True, help_text="A digit for each move: its seat's index")
    # These follow from the logs and their order, and are kept so that a move replays nothing.
    piles = models.TextField(blank=True, help_text="Each is its suit, and a seat for each card")
    awaited = models.TextField(help_text="By seat, between commas: its cards, or * if it can move")

    def __str__(self) -> str:
        return f"Table of race {self.pk}"

    def seq_of(self, game_id: int) -> int:
        """How many moves that game's player has made."""
        return self.order.count(str(self.game_ids.index(game_id)))

    @property
    def position(self) -> Table:
        """Raises ValueError if the row is damaged."""
        piles, awaited = self.piles.split(), self.awaited.split(",")
        return Table(self.is_team, tuple(map(_pile, piles)), tuple(map(_cards, awaited)))

    @position.setter
    def position(self, table: Table) -> None:
        self.is_team = table.is_team
        self.piles = " ".join(map(_pile_text, table.piles))
        self.awaited = ",".join(map(_cards_text, table.awaited))


# A move changes one pile at most, and the row is read and written for each.
@lru_cache(maxsize=4096)
def _pile(text: str) -> Pile:
    return Pile(SUITS.index(text[0]), tuple(map(int, text[1:])))


@lru_cache(maxsize=4096)
def _pile_text(pile: Pile) -> str:
    return SUITS[pile.suit] + "".join(map(str, pile.seats))


def _cards(text: str) -> frozenset[Card] | None:
    return None if text == "*" else frozenset(text.split())


def _cards_text(cards: frozenset[Card] | None) -> str:
    return "*" if cards is None else " ".join(sorted(cards))
