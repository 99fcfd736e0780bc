from typing import Any

from django.db import models

from games.models.game import Game


class _Entry(models.Model):
    seq = models.PositiveIntegerField()
    move = models.CharField(max_length=4)
    ms = models.PositiveIntegerField(help_text="The game's clock at this move")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.seq}. {self.move}"


class OpenEntry(_Entry):
    """One move of an open game, or of an ended one whose log is too damaged to pack."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)

    class Meta:
        verbose_name_plural = "open entries"
        constraints = [models.UniqueConstraint(fields=["game", "seq"], name="one_entry_a_seq")]


class PackedLog(models.Model):
    """An ended game's whole log, in the format of `games/packing.py`."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    entries = models.BinaryField()

    def __str__(self) -> str:
        return f"Log of game {self.pk}"


class Entry(_Entry):
    """One move in a game's log. The log is the truth, and is only ever added to.

    This is an SQL view of the two tables above. Filter it by game, or it decodes every log.
    A packed entry has a negative id, and cannot be written.
    """

    game = models.ForeignKey(Game, models.DO_NOTHING, related_name="log", db_index=False)

    class Meta:
        managed = False
        verbose_name_plural = "entries"
        select_on_save = True  # SQLite counts no rows for a write to a view

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        if self.pk is None or self.pk < 0:  # nor does it return the new row's id
            rows = OpenEntry.objects.using(self._state.db)
            self.pk = rows.get(game=self.game_id, seq=self.seq).pk
