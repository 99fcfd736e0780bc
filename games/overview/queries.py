"""Reads a player's statistics, two players' head to head, and the group to rank a board among."""

from collections.abc import Callable, Iterable
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Count, Exists, Max, Min, OuterRef, Q, QuerySet, Sum
from django.utils import timezone

from accounts.models import Player
from games.clubs.queries import members_of, membership_in
from games.common.errors import UnauthorizedError
from games.daily.queries import streak_steps
from games.daily.streaks import Streak, streak_of
from games.engine import Scoring, Status
from games.engine.rules import DRAWS
from games.events.rules import merit
from games.ladder.queries import LadderRating, ladder_rating_of
from games.models import Entrant, Event, Game, Kind, Race, Relation, Seat
from games.models.game import FRESH_SOURCES
from games.overview.reasons import OverviewReason
from games.play.queries.games import history_of
from games.races.queries.ratings import race_rating_of, rating_history
from games.rankings.rules import by_score

LATEST_COMPARED = 1000  # of the viewer's races, of their dailies and of their rounds


class OptionTotals(NamedTuple):
    """Results under one set of options."""

    draw: int
    scoring: str
    max_recycles: int | None
    played: int
    won: int
    best_score: int | None
    best_ms: int | None
    fewest_moves: int | None
    total_score: int


class Statistics(NamedTuple):
    by_options: list[OptionTotals]
    days_won: set[date]
    streak: Streak
    race_ratings: list[int]  # after each rated race
    is_race_rating_provisional: bool
    ladder: dict[int, LadderRating]

    @property
    def played(self) -> int:
        return sum(each.played for each in self.by_options)

    @property
    def won(self) -> int:
        return sum(each.won for each in self.by_options)

    @property
    def has_played_vegas(self) -> bool:
        return any(each.scoring == Scoring.VEGAS for each in self.by_options)

    @property
    def vegas_balance(self) -> int:
        return sum(each.total_score for each in self.by_options if each.scoring == Scoring.VEGAS)


def statistics_of(player: Player) -> Statistics:
    """Counted from their games each time, so that it is never out of date."""
    won = Q(status=Status.WON)
    options = ("draw", "scoring", "max_recycles")
    counted = history_of(player).filter(source__in=FRESH_SOURCES, voided=False)
    totals = counted.values_list(*options).annotate(
        played=Count("*"),
        won=Count("pk", filter=won),
        best_score=Max("score", filter=won),
        best_ms=Min("ms", filter=won),
        fewest_moves=Min("moves", filter=won),
        total_score=Sum("score"),
    )
    steps = streak_steps(player.pk)
    race_rating = race_rating_of(player.pk)
    return Statistics(
        by_options=[OptionTotals(*row) for row in totals.order_by(*options)],
        days_won={step.day for step in steps},
        streak=streak_of(steps, timezone.now()),
        race_ratings=rating_history(player.pk),
        is_race_rating_provisional=race_rating is None or race_rating.is_provisional,
        ladder=ladder_ratings_of(player),
    )


def other_wins_of(player: Player) -> int:
    """Those that the statistics leave out, since the player may have known the cards."""
    wins = player.games.filter(status=Status.WON, voided=False).exclude(kind=Kind.SHARED)
    return wins.exclude(source__in=FRESH_SOURCES).count()


class DrawTotals(NamedTuple):
    """Results in one draw. The bests are None before the first win."""

    draw: int
    played: int
    won: int
    best_ms: int | None
    best_score: int | None  # in standard scoring, since Vegas has another scale
    fewest_moves: int | None


def totals_by_draw(statistics: Statistics) -> list[DrawTotals]:
    """For the draws that they have played."""
    rows = []
    for draw in sorted({each.draw for each in statistics.by_options}):
        totals = [each for each in statistics.by_options if each.draw == draw]
        standard = [each for each in totals if each.scoring == Scoring.STANDARD]
        rows.append(
            DrawTotals(
                draw,
                played=sum(each.played for each in totals),
                won=sum(each.won for each in totals),
                best_ms=_best(min, (each.best_ms for each in totals)),
                best_score=_best(max, (each.best_score for each in standard)),
                fewest_moves=_best(min, (each.fewest_moves for each in totals)),
            )
        )
    return rows


def _best(choose: Callable[[list[int]], int], bests: Iterable[int | None]) -> int | None:
    known = [each for each in bests if each is not None]
    return choose(known) if known else None


def ladder_ratings_of(player: Player) -> dict[int, LadderRating]:
    """By draw, for those that they have played."""
    return {draw: each for draw in DRAWS if (each := ladder_rating_of(player.pk, draw)).games}


class WinsAndLosses(NamedTuple):
    """From the viewer's side."""

    won: int
    lost: int
    tied: int


class HeadToHead(NamedTuple):
    races: WinsAndLosses
    dailies: WinsAndLosses
    rounds: WinsAndLosses


class Relationship(NamedTuple):
    """What another account is to the viewer."""

    relation: str | None
    head_to_head: HeadToHead


def relationship_of(viewer: Player | None, other: Player) -> Relationship | None:
    if viewer is None or viewer == other:
        return None
    relation = viewer.relations.filter(other=other).values_list("kind", flat=True).first()
    return Relationship(relation, head_to_head(viewer, other))


def head_to_head(viewer: Player, other: Player) -> HeadToHead:
    """Compares their results on the deals that both have played, as each kind ranks them."""
    seats = Seat.objects.filter(
        track__isnull=True, rank__isnull=False, race__voided=False, race__format=Race.Format.RACE
    )
    games = Game.objects.filter(ranked=True, voided=False).exclude(status=Status.PLAYING)
    removed = Entrant.objects.filter(
        event=OuterRef("round__event"), player=OuterRef("player"), state=Entrant.State.REMOVED
    )
    rounds = games.filter(~Exists(removed), round__ended_at__isnull=False, annulment=None).annotate(
        is_league=Q(round__event__format=Event.Format.LEAGUE)
    )
    result = ("home", "score", "ms")

    def compare(
        results: QuerySet[Any], deal: str, order: Callable[..., Any], *fields: str
    ) -> WinsAndLosses:
        latest = results.filter(player=viewer).order_by("-pk")[:LATEST_COMPARED]
        mine = {key: order(*rest) for key, *rest in latest.values_list(deal, *fields)}
        theirs = results.filter(player=other, **{f"{deal}__in": list(mine)})
        pairs = [(mine[key], order(*rest)) for key, *rest in theirs.values_list(deal, *fields)]
        signs = [(own > rival) - (own < rival) for own, rival in pairs]
        return WinsAndLosses(signs.count(1), signs.count(-1), signs.count(0))

    return HeadToHead(
        compare(seats, "race", lambda rank: -rank, "rank"),
        compare(games.filter(daily__isnull=False), "daily", by_score, *result),
        compare(rounds, "round", merit, "is_league", *result),
    )


def group_for(viewer: Player | None, club: str, following: bool) -> QuerySet[Player] | None:
    """The players to rank a board among, or None for all. The viewer is always one of them."""
    group = members_of(membership_in(club, viewer).club_id) if club else None
    if not following:
        return group
    if viewer is None:
        raise UnauthorizedError(OverviewReason.LOG_IN_TO_FOLLOW)
    followed = viewer.relations.filter(kind=Relation.Kind.FOLLOW).values("other")
    among = Player.objects.all() if group is None else group
    return among.filter(Q(pk__in=followed) | Q(pk=viewer.pk))
