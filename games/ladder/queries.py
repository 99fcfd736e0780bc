"""Reads ladder ratings, which are summed from games' stakes, and the deals that are ready."""

from datetime import datetime
from itertools import accumulate
from operator import sub
from typing import NamedTuple

from django.db.models import Case, Count, F, Max, Q, QuerySet, Sum, When

from games.engine import Status
from games.engine.rules import RULES_VERSION
from games.ladder.rules.stakes import LadderSkill, Stakes, next_stakes
from games.ladder.rules.tiers import Tier, tier_above, tier_of
from games.models import Game, Kind, LadderDeal, Stake

PROVISIONAL_GAMES = 15
_RECENT_GAMES = 10
_CHANGE = Case(When(status=Status.WON, then=F("stake__win")), default=F("stake__loss"))


class LadderRating(NamedTuple):
    """What a player's ladder games in one draw add up to."""

    skill: LadderSkill = LadderSkill()
    games: int = 0
    via_api: bool = False  # whether any of them was played via the API
    last_game_id: int = 0
    last_score: int = 0
    played_at: datetime | None = None

    @property
    def games_to_go(self) -> int:
        return max(0, PROVISIONAL_GAMES - self.games)

    @property
    def is_provisional(self) -> bool:
        return self.games_to_go > 0

    @property
    def tier(self) -> Tier:
        return tier_of(self.skill.rating)

    @property
    def next_tier(self) -> Tier | None:
        return tier_above(self.skill.rating)

    @property
    def to_next_tier(self) -> int | None:
        return self.next_tier and self.next_tier.lowest - self.skill.rating


class RatedGame(NamedTuple):
    game: Game
    change: int
    rating: int  # after it


class LadderSummary(NamedTuple):
    rating: LadderRating
    game: Game | None  # the open one
    stakes: Stakes  # of that game, or else of the next
    recent: list[RatedGame]  # the latest first


def ladder_rating_of(player_id: int, draw: int) -> LadderRating:
    games = _rated(player_id, draw)
    totals = games.aggregate(
        points=Sum(_CHANGE),
        sigma=Sum("stake__sigma_change"),
        count=Count("*"),
        by_program=Count("pk", filter=Q(via_api=True)),
        last=Max("pk"),
    )
    if not totals["count"]:
        return LadderRating()
    skill = LadderSkill().changed(totals["points"], totals["sigma"])
    last = Game.objects.values_list("pk", "score", "ended_at").get(pk=totals["last"])
    return LadderRating(skill, totals["count"], totals["by_program"] > 0, *last)


def _recent_games(rating: LadderRating, player_id: int, draw: int) -> list[RatedGame]:
    """The last games that the rating includes, the latest first."""
    games = _rated(player_id, draw).filter(pk__lte=rating.last_game_id)
    recent, after = [], rating.skill.rating
    for game in games.annotate(change=_CHANGE).order_by("-pk")[:_RECENT_GAMES]:
        recent.append(RatedGame(game, game.change, after))
        after -= game.change
    return recent


def ladder_history(rating: LadderRating, player_id: int, draw: int, most: int) -> list[int]:
    """The rating before the last `most` games that it includes, and then after each."""
    games = _rated(player_id, draw).filter(pk__lte=rating.last_game_id).order_by("-pk")
    changes = games.values_list(_CHANGE, flat=True)[:most]
    return list(accumulate(changes, sub, initial=rating.skill.rating))[::-1]


def ladder_changes(games: list[Game]) -> dict[int, int]:
    """The change in rating by game id, for those that were rated ladder games."""
    on_ladder = [game.pk for game in games if game.kind == Kind.LADDER]
    return dict(_counted(Game.objects.filter(pk__in=on_ladder)).values_list("pk", _CHANGE))


def open_game_of(player_id: int, draw: int) -> Game | None:
    return ladder_games(player_id, draw).filter(status=Status.PLAYING).first()


def ladder_summary_of(player_id: int | None, draw: int) -> LadderSummary:
    """With no player, it is a newcomer's."""
    if player_id is None:
        return LadderSummary(LadderRating(), None, next_stakes(LadderSkill()), [])
    game, rating = open_game_of(player_id, draw), ladder_rating_of(player_id, draw)
    stored = Stake.objects.filter(game=game).values_list(*Stakes._fields).first() if game else None
    stakes = Stakes(*stored) if stored else next_stakes(rating.skill)
    return LadderSummary(rating, game, stakes, _recent_games(rating, player_id, draw))


def ladder_games(player_id: int, draw: int) -> QuerySet[Game]:
    """Leaves out those merged in from a guest, which are unranked."""
    return Game.objects.filter(player=player_id, kind=Kind.LADDER, draw=draw, ranked=True)


def ready_deals(draw: int) -> QuerySet[LadderDeal]:
    return LadderDeal.objects.filter(draw=draw, rules_version=RULES_VERSION)


def deals_in(band: range, draw: int) -> QuerySet[LadderDeal]:
    """The oldest first."""
    return ready_deals(draw).filter(rating__gte=band.start, rating__lt=band.stop).order_by("pk")


def _rated(player_id: int, draw: int) -> QuerySet[Game]:
    return _counted(ladder_games(player_id, draw))


def _counted(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.filter(ranked=True, voided=False).exclude(status=Status.PLAYING)
