"""Stored results of the solver."""

from collections.abc import Iterable

from django.db import models

from games.engine import Move, parse_move
from games.engine.rules import RULES_VERSION
from games.models.game import DIFFICULTIES, Game


def write_line(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))


def read_line(text: str) -> list[Move]:
    return [parse_move(move) for move in text.split()]


class SpareDeal(models.Model):
    """A fresh secret deal, proved winnable under the usual recycles, that one game will take."""

    draw = models.PositiveSmallIntegerField()
    scoring = models.CharField(max_length=8)
    rules_version = models.PositiveSmallIntegerField(default=RULES_VERSION)
    difficulty = models.CharField(max_length=6, choices=DIFFICULTIES)
    deck = models.CharField(max_length=155)
    line = models.TextField()

    class Meta:
        indexes = [
            models.Index(fields=["rules_version", "draw", "scoring", "difficulty"], name="spares")
        ]

    def __str__(self) -> str:
        return f"{self.difficulty} draw {self.draw} {self.scoring}"


class WinningLine(models.Model):
    """The winning moves that a game's hints follow. They start at the deal and include the
    player's own moves, so they also prove each position before the hint winnable."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    moves = models.TextField()

    def __str__(self) -> str:
        return f"Line for game {self.pk}"


class Review(models.Model):
    """The solver's account of an ended game."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    verdict = models.CharField(max_length=10, help_text="Of the deal")
    is_sure = models.BooleanField()
    lost_at = models.PositiveIntegerField(null=True, blank=True)
    winnable_seq = models.PositiveIntegerField(
        null=True, blank=True, help_text="The last position proved winnable"
    )
    line = models.TextField(blank=True, help_text="Wins from that position")

    def __str__(self) -> str:
        return f"Review of game {self.pk}"
