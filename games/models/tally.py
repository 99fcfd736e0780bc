from django.db import models

# A level counts a board's rows by `merit >> level`. The levels are chosen so that each has few keys
# within one key of the level before: cards home, then score, then about 4 s, then the whole merit.
MERIT_LEVELS = (55, 32, 12, 0)
SCORE_LEVEL = -1  # counts them by score, for the histogram


class Tally(models.Model):
    """How many of a board's rows share a key, so that a rank is a few short sums.

    Only triggers on Standing's table write it, so cascades and bulk writes are counted too. On
    PostgreSQL they run at the commit. On SQLite, a migration that remakes that table must create
    them again.
    """

    pk = models.CompositePrimaryKey("board", "level", "key")
    board = models.CharField(max_length=40)
    level = models.SmallIntegerField()
    key = models.BigIntegerField()
    count = models.IntegerField()

    class Meta:
        verbose_name_plural = "tallies"

    def __str__(self) -> str:
        return f"{self.count} on {self.board}"
