"""A rating is the sum of the changes stored on a player's seats, so voiding a race gives its
points back exactly."""

from collections.abc import Collection
from datetime import datetime
from itertools import accumulate
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet, Sum
from django.utils import timezone

from accounts.prepared import Columns, rows
from games.models import Game, Race, Seat
from games.races.rules.ratings import (
    FIRST_RATING,
    MEETINGS_PERIOD,
    PROVISIONAL_RACES,
    PROVISIONAL_RIVALS,
)

# Raw SQL, since it runs for each racer at a race's end, which blocks the move writer.
# It must select the same seats as `rated_seats`.
_RATED = f"""
    {Seat._meta.db_table} AS seat JOIN {Race._meta.db_table} AS race
    ON race.id = seat.race_id AND NOT race.voided AND seat.rating_change IS NOT NULL
"""
_ENDED_AT = Columns(Race, "race", only=["id", "finished_at"])
_SUMMARY = f"""
    SELECT game.id, game.score, SUM(seat.rating_change) OVER (), COUNT(*) OVER (),
        COUNT(CASE WHEN game.via_api THEN 1 END) OVER (),
        (SELECT COUNT(DISTINCT COALESCE(seat.rival_key, 0)) FROM {_RATED}
            WHERE seat.player_id = %s),
        {_ENDED_AT.sql}
    FROM {_RATED} LEFT JOIN {Game._meta.db_table} AS game ON game.id = seat.game_id
    WHERE seat.player_id = %s ORDER BY race.finished_at DESC, seat.id DESC LIMIT 1
"""


class RaceSkill(NamedTuple):
    """A rating, and how many races it averages. The defaults are a new player's."""

    exact_rating: float = FIRST_RATING
    races: int = 0

    @property
    def rating(self) -> int:
        return round(self.exact_rating)


class RaceRating(NamedTuple):
    """What the leaderboard needs to know of a player's rated races."""

    last_game_id: int
    last_score: int
    skill: RaceSkill
    via_api: bool  # whether any of them was played via the API
    rivals: int
    played_at: datetime | None

    @property
    def is_provisional(self) -> bool:
        return self.skill.races < PROVISIONAL_RACES or self.rivals < PROVISIONAL_RIVALS


def rated_seats(player_id: int) -> QuerySet[Seat]:
    """The seats that count towards a rating, the latest last."""
    return _rated().filter(player=player_id).order_by("race__finished_at", "pk")


def _rated() -> QuerySet[Seat]:
    return Seat.objects.filter(rating_change__isnull=False, race__voided=False)


def skill_of(player_id: int) -> RaceSkill:
    return skills_of([player_id])[player_id]


def skills_of(player_ids: Collection[int]) -> dict[int, RaceSkill]:
    skills = dict.fromkeys(player_ids, RaceSkill())
    sums = _rated().filter(player__in=player_ids).values_list("player")
    for player_id, changes, races in sums.annotate(Sum("rating_change"), Count("pk")):
        skills[player_id] = RaceSkill(FIRST_RATING + changes, races)
    return skills


def race_rating_of(player_id: int) -> RaceRating | None:
    """None if they have no rated race, or the game of their last has been deleted."""
    found = rows(_SUMMARY, player_id, player_id)
    if not found or found[0][0] is None:
        return None
    [(game_id, score, changes, races, games_via_api, rivals, *last)] = found
    skill, race = RaceSkill(FIRST_RATING + changes, races), _ENDED_AT.read(iter(last))
    assert race is not None
    return RaceRating(game_id, score, skill, games_via_api > 0, rivals, race.finished_at)


def recent_rivals(player_id: int) -> list[int]:
    """The rival's id from each rated race within MEETINGS_PERIOD, finished or not."""
    since = timezone.now() - MEETINGS_PERIOD
    seats = Seat.objects.filter(
        race__seats__player=player_id, race__rated=True, race__starts_at__gt=since
    )
    return [
        rival for rival in seats.values_list("player", flat=True) if rival not in (None, player_id)
    ]


def rating_history(player_id: int) -> list[int]:
    """The rating after each rated race."""
    changes = rated_seats(player_id).values_list("rating_change", flat=True)
    return [round(FIRST_RATING + total) for total in accumulate(each or 0 for each in changes)]


def last_race_had_no_moves(player_id: int) -> bool:
    """Looks only at finished races that started as rated."""
    no_moves = Q(unrated_because=Race.Unrated.NO_MOVES)
    races = Race.objects.filter(Q(rated=True) | no_moves, seats__player=player_id)
    last = races.exclude(finished_at=None).order_by("finished_at", "pk").last()
    return last is not None and not last.rated
