"""Ratings are summed from the races, so voiding one gives its points back exactly."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple, Self

from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from accounts import prepared
from accounts.prepared import Columns
from games.models import Game, Race, Seat
from games.models.race import MEETINGS_PERIOD

PROVISIONAL_RACES, PROVISIONAL_RIVALS = 10, 5
_LEAST_SIGMA = 0.5
# These run while the end of a race holds the write lock, and the ORM takes several times longer
# to build them than the database takes to run them. They select what `rated_seats` does.
_RATED = f"""
    {Seat._meta.db_table} AS seat JOIN {Race._meta.db_table} AS race
    ON race.id = seat.race_id AND NOT race.voided AND seat.mu_change IS NOT NULL
"""
_SUMS = f"""
    SELECT seat.player_id, SUM(seat.mu_change), SUM(seat.sigma_change) FROM {_RATED}
    WHERE seat.player_id IN ({{players}}) GROUP BY seat.player_id
"""
_RIVAL = f"{Seat._meta.db_table} AS rival ON rival.race_id = race.id AND rival.id <> seat.id"
_ENDED_AT = Columns(Race, "race", only=["id", "finished_at"])
_RECORD = f"""
    SELECT game.id, game.score, SUM(seat.mu_change) OVER (), SUM(seat.sigma_change) OVER (),
        COUNT(CASE WHEN game.via_api THEN 1 END) OVER (), COUNT(*) OVER (),
        (SELECT COUNT(DISTINCT COALESCE(rival.player_id, 0)) FROM {_RATED} JOIN {_RIVAL}
            WHERE seat.player_id = %s),
        {_ENDED_AT.sql}
    FROM {_RATED} LEFT JOIN {Game._meta.db_table} AS game ON game.id = seat.game_id
    WHERE seat.player_id = %s ORDER BY race.finished_at DESC, seat.id DESC LIMIT 1
"""
_RECENT_RIVALS = f"""
    SELECT rival.player_id FROM {Seat._meta.db_table} AS seat
    JOIN {Race._meta.db_table} AS race ON race.id = seat.race_id JOIN {_RIVAL}
    WHERE seat.player_id = %s AND race.rated AND race.starts_at > %s AND rival.player_id IS NOT NULL
"""


class Skill(NamedTuple):
    """OpenSkill's estimate and its uncertainty. The defaults are a newcomer's."""

    mu: float = 25
    sigma: float = 25 / 3

    @property
    def rating(self) -> int:
        """The cautious estimate, mu less three sigma, scaled so that a newcomer has 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))

    def changed(self, mu: float | None, sigma: float | None) -> Self:
        return type(self)(self.mu + (mu or 0), max(_LEAST_SIGMA, self.sigma + (sigma or 0)))


class Record(NamedTuple):
    """What a player's rated races come to."""

    last_game_id: int
    last_score: int
    skill: Skill
    via_api: bool  # whether any of them was played so
    races: int = 0
    rivals: int = 0  # all deleted accounts count as one
    played_at: datetime | None = None

    @property
    def is_provisional(self) -> bool:
        return self.races < PROVISIONAL_RACES or self.rivals < PROVISIONAL_RIVALS


def rated_seats(player_id: int) -> QuerySet[Seat]:
    """The seats that count towards a rating, the latest last."""
    seats = Seat.objects.filter(player=player_id, mu_change__isnull=False, race__voided=False)
    return seats.order_by("race__finished_at", "pk")


def skill_of(player_id: int) -> Skill:
    return skills_of([player_id])[player_id]


def skills_of(player_ids: Collection[int]) -> dict[int, Skill]:
    skills = dict.fromkeys(player_ids, Skill())
    if skills:
        statement = _SUMS.format(players=", ".join(["%s"] * len(skills)))
        for player_id, mus, sigmas in prepared.rows(statement, *skills):
            skills[player_id] = Skill().changed(mus, sigmas)
    return skills


def record_of(player_id: int) -> Record | None:
    """None if they have no rated race, or the game of their last has been deleted."""
    found = prepared.rows(_RECORD, player_id, player_id)
    if not found or found[0][0] is None:
        return None
    [(game_id, score, mus, sigmas, games_via_api, races, rivals, *last)] = found
    skill, race = Skill().changed(mus, sigmas), _ENDED_AT.read(iter(last))
    assert race is not None
    return Record(game_id, score, skill, games_via_api > 0, races, rivals, race.finished_at)


def recent_rivals(player_id: int) -> list[int]:
    """An id for each of their rated races within the MEETINGS_PERIOD, ended or not."""
    since = connection.ops.adapt_datetimefield_value(timezone.now() - MEETINGS_PERIOD)
    return [rival for (rival,) in prepared.rows(_RECENT_RIVALS, player_id, since)]


def rating_history(player_id: int) -> list[int]:
    """The rating after each rated race."""
    mus = sigmas = 0.0
    history = []
    for mu, sigma in rated_seats(player_id).values_list("mu_change", "sigma_change"):
        mus, sigmas = mus + (mu or 0), sigmas + (sigma or 0)
        history.append(Skill().changed(mus, sigmas).rating)
    return history
