"""A player's statistics, counted from their games each time, so that it is never out of date."""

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
    by_options: list[OptionTotals]
    days_won: set[date]
    streak: Streak
    race_ratings: list[int]  # after each rated race
    is_race_rating_provisional: bool
    ladder: dict[int, LadderRating]  # by draw, for those that they have played

    @property
    def played(self) -> int:
        return sum(each.played for each in self.by_options)

    @property
    def won(self) -> int:
        return sum(each.won for each in self.by_options)

    @property
    def vegas_balance(self) -> int:
        return sum(each.total_score for each in self.by_options if each.scoring == Scoring.VEGAS)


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
    race_rating = race_rating_of(player.pk)
    return Statistics(
        by_options=[OptionTotals(*row) for row in totals.order_by(*options)],
        days_won=days,
        streak=streak_of(days, timezone.localdate()),
        race_ratings=rating_history(player.pk),
        is_race_rating_provisional=race_rating is None or race_rating.is_provisional,
        ladder={draw: each for draw in DRAWS if (each := ladder_rating_of(player.pk, draw)).games},
    )
