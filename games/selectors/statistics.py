"""A player's record, counted from their games each time, so that it is never out of date."""

from datetime import date
from typing import NamedTuple

from django.db.models import Count, Max, Min, Q, QuerySet, Sum
from django.utils import timezone

from accounts.models import Player, named
from games.engine import Scoring, Status
from games.engine.rules import DRAWS
from games.errors import NotFoundError
from games.models import Game
from games.models.game import FRESH_SOURCES
from games.reasons import Reason
from games.selectors.ladder import Climb, climb_of
from games.selectors.ratings import rating_history, record_of
from games.selectors.streaks import Streak, days_won, streak_of


class Record(NamedTuple):
    """Results under one set of options."""

    draw: int
    scoring: str
    max_recycles: int | None
    played: int
    won: int
    best_score: int | None
    best_ms: int | None
    total_score: int


class Statistics(NamedTuple):
    records: list[Record]
    days_won: set[date]
    streak: Streak
    ratings: list[int]  # after each rated race
    is_provisional: bool = True  # of that rating
    climbs: tuple[tuple[int, Climb], ...] = ()  # each draw in which they have played the ladder

    @property
    def played(self) -> int:
        return sum(record.played for record in self.records)

    @property
    def won(self) -> int:
        return sum(record.won for record in self.records)

    @property
    def vegas_balance(self) -> int:
        return sum(r.total_score for r in self.records if r.scoring == Scoring.VEGAS)


def account_named(name: str) -> Player:
    player = named(name).filter(is_guest=False, is_active=True).first()
    if player is None:
        raise NotFoundError(Reason.NO_SUCH_PLAYER)
    return player


def history_of(player: Player) -> QuerySet[Game]:
    """Ended games, newest first. One with no move counts nowhere, unless it was against a clock."""
    begun = Q(moves__gt=0) | Q(deadline__isnull=False)
    return player.games.filter(begun).exclude(status=Status.PLAYING).order_by("-pk")


def statistics_of(player: Player) -> Statistics:
    won = Q(status=Status.WON)
    options = ("draw", "scoring", "max_recycles")
    counted = history_of(player).filter(source__in=FRESH_SOURCES, voided=False)
    totals = counted.values_list(*options).annotate(
        played=Count("*"),
        won=Count("pk", filter=won),
        best_score=Max("score", filter=won),
        best_ms=Min("ms", filter=won),
        total_score=Sum("score"),
    )
    days = days_won(player.pk)
    records = [Record(*row) for row in totals.order_by(*options)]
    raced, climbs = record_of(player.pk), ((draw, climb_of(player.pk, draw)) for draw in DRAWS)
    return Statistics(
        records,
        days,
        streak_of(days, timezone.localdate()),
        rating_history(player.pk),
        is_provisional=raced is None or raced.is_provisional,
        climbs=tuple((draw, climb) for draw, climb in climbs if climb.games),
    )
