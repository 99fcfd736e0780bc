from django.db import models

from games.models.game import Game


class OpenEntry(models.Model):
    """One of an open game's latest moves, or a move of a log that is too damaged to pack.

    The log is the source of truth, and is append-only.
    """

    seq = models.PositiveIntegerField()
    move = models.CharField(max_length=4)
    ms = models.PositiveIntegerField(help_text="The game's clock at this move")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)

    class Meta:
        verbose_name_plural = "open entries"
        constraints = [models.UniqueConstraint(fields=["game", "seq"], name="one_entry_a_seq")]

    def __str__(self) -> str:
        return f"{self.seq}. {self.move}"


class PackedLog(models.Model):
    """An ended game's whole log, or the start of an open one's, which its `OpenEntry` rows
    continue. The format is in `games/play/rules/packing.py`."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    entries = models.BinaryField()

    def __str__(self) -> str:
        return f"Log of game {self.pk}"
