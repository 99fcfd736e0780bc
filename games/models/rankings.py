from typing import Self
from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.game import Game

# A tally counts a board's rows by `merit >> level`. The levels are chosen so that each has few keys
# within one key of the level before: cards home, then score, then about 4 s, then the whole merit.
MERIT_LEVELS = (55, 32, 12, 0)
SCORE_LEVEL = -1  # counts them by score, for the histogram


class Standing(models.Model):
    """A player's row on a board. Rows are derived from results, and can be rebuilt."""

    board = models.CharField(max_length=40)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True)  # none for puzzles
    # The board's sort key packed into one integer, so that a page is a slice of one index.
    merit = models.BigIntegerField()
    score = models.IntegerField(help_text="The game's")
    via_api = models.BooleanField()

    rating = models.IntegerField(null=True, blank=True)
    provisional = models.BooleanField(null=True, blank=True)
    idle_at = models.DateTimeField(null=True, blank=True, help_text="Unless they play before then")
    streak = models.PositiveIntegerField(default=0)
    best_streak = models.PositiveIntegerField(default=0)
    lapses_at = models.DateTimeField(null=True, blank=True, help_text="When the streak falls to 0")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "board"], name="one_row_a_board")]
        indexes = [
            models.Index(fields=["board", "-merit", "id"], name="board_order"),
            models.Index("board", condition=models.Q(via_api=True), name="board_programs"),
            models.Index("lapses_at", condition=models.Q(lapses_at__isnull=False), name="streaks"),
            # A covering index: counting a filtered rating board reads no table row.
            models.Index(
                fields=["board", "-merit", "id", "provisional", "idle_at"],
                condition=models.Q(idle_at__isnull=False),
                name="rating_order",
            ),
        ]

    def __str__(self) -> str:
        return f"Player {self.player_id} on {self.board}"

    @property
    def idle(self) -> bool:
        return self.idle_at is not None and self.idle_at <= timezone.now()

    @property
    def shown_game(self) -> Game:
        """For a board whose rows all have a game."""
        assert self.game is not None
        return self.game

    @classmethod
    def on(cls, key: str, game: Game, merit: int) -> Self:
        """An unsaved row that shows this game."""
        return cls(
            board=key,
            player_id=game.player_id,
            game=game,
            merit=merit,
            score=game.score,
            via_api=game.via_api,
        )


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


class PendingRebuild(models.Model):
    """Marks a player whose standings are being recomputed, so a chore can resume after a crash."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="+"
    )
    token = models.UUIDField(default=uuid4, help_text="A later request replaces it")
    late_games = models.JSONField(default=list, help_text="The ids of those entered meanwhile")

    def __str__(self) -> str:
        return f"Rebuild of player {self.pk}"
