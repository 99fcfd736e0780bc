from django.db import models

from games.engine import Pile, Table
from games.models.race import Race


class SharedTable(models.Model):
    """What the games at one table share. Only the ledger changes it, under its row lock, in the
    transaction that saves a move. Like the seats, it outlives its players' accounts."""

    race = models.OneToOneField(Race, models.CASCADE, primary_key=True, related_name="table")
    is_team = models.BooleanField("team")
    game_ids = models.JSONField(help_text="By seat")
    order = models.TextField(blank=True, help_text="A digit for each move: its seat's index")
    # These follow from the logs and their order, and are kept so that a move replays nothing.
    piles = models.JSONField(default=list)
    awaited = models.JSONField()

    def __str__(self) -> str:
        return f"Table of race {self.pk}"

    def seq_of(self, game_id: int) -> int:
        """How many moves that game's player has made."""
        return self.order.count(str(self.game_ids.index(game_id)))

    @property
    def position(self) -> Table:
        return Table(
            self.is_team,
            tuple([Pile(suit, tuple(seats)) for suit, seats in self.piles]),
            tuple([None if cards is None else frozenset(cards) for cards in self.awaited]),
        )

    @position.setter
    def position(self, table: Table) -> None:
        self.is_team, self.piles = table.is_team, table.piles
        self.awaited = [None if cards is None else sorted(cards) for cards in table.awaited]
