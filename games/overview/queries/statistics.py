"""A player's record, counted from their games each time, so that it is never out of date."""

from datetime import date
from typing import NamedTuple

from django.db.models import Count, Max, Min, Q, Sum
from django.utils import timezone

from accounts.models import Player
from games.daily.queries.streaks import Streak, days_won, streak_of
from games.engine import Scoring, Status
from games.engine.rules import DRAWS
from games.ladder.queries import LadderRating, ladder_rating_of
from games.models.game import FRESH_SOURCES
from games.play.queries.games import history_of
from games.races.queries.ratings import race_rating_of, rating_history


class OptionTotals(NamedTuple):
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
    records: list[OptionTotals]
    days_won: set[date]
    streak: Streak
    ratings: list[int]  # after each rated race
    is_provisional: bool = True  # of that rating
    climbs: tuple[
        tuple[int, LadderRating], ...
    ] = ()  # each draw in which they have played the ladder

    @property
    def played(self) -> int:
        return sum(record.played for record in self.records)

    @property
    def won(self) -> int:
        return sum(record.won for record in self.records)

    @property
    def vegas_balance(self) -> int:
        return sum(r.total_score for r in self.records if r.scoring == Scoring.VEGAS)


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
    records = [OptionTotals(*row) for row in totals.order_by(*options)]
    raced, climbs = (
        race_rating_of(player.pk),
        ((draw, ladder_rating_of(player.pk, draw)) for draw in DRAWS),
    )
    return Statistics(
        records,
        days,
        streak_of(days, timezone.localdate()),
        rating_history(player.pk),
        is_provisional=raced is None or raced.is_provisional,
        climbs=tuple((draw, climb) for draw, climb in climbs if climb.games),
    )
