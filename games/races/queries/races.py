"""How a race stands. Everyone in it holds the same deal, so nothing here names a card."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from accounts.prepared import Columns, rows
from games.common.errors import NotFoundError, first_or_404
from games.engine import MalformedError, Status
from games.models import Game, Race, Seat, Ticket
from games.models.game import DEALT_FACE_DOWN
from games.races.reasons import RaceReason
from games.races.rules.tracks import Progress
from games.rankings.rules import by_speed

_CONNECTED_AFTER_A_MOVE = timedelta(seconds=15)
_MS = timedelta(milliseconds=1)

# Raw SQL, since every move in a race leads to this query.
_SEAT, _RACE, _REMATCH = Columns(Seat, "seat"), Columns(Race, "race"), Columns(Race, "rematch")
_PLAYER = Columns(Player, "player", ["id", "username", "is_active", "is_guest", "is_bot"])
_GAME = Columns(Game, "game")
_SEATS = f"""
    SELECT {", ".join(each.sql for each in (_SEAT, _PLAYER, _GAME, _RACE, _REMATCH))}
    FROM {Seat._meta.db_table} AS seat
    JOIN {Race._meta.db_table} AS race ON race.id = seat.race_id
    LEFT JOIN {Race._meta.db_table} AS rematch ON rematch.id = race.rematch_id
    LEFT JOIN {Player._meta.db_table} AS player ON player.id = seat.player_id
    LEFT JOIN {Game._meta.db_table} AS game ON game.id = seat.game_id
    WHERE seat.race_id IN ({{}}) ORDER BY seat.id
"""


class Racer(NamedTuple):
    """A seat, and how its player is doing."""

    seat: Seat
    progress: Progress
    rank: int
    is_connected: bool


class RaceStandings(NamedTuple):
    race: Race
    racers: list[Racer]  # in the order that they joined


def race_by_code(code: str) -> Race:
    return first_or_404(Race.objects.filter(code=code.upper()), RaceReason.NO_SUCH_ROOM)


def ticket_of(player_id: int) -> Ticket | None:
    return Ticket.objects.select_related("race").filter(player=player_id).first()


def race_standings(race: Race) -> RaceStandings:
    if found := standings_of_races([race.pk]):
        return found[0]
    raise NotFoundError(RaceReason.NO_SUCH_ROOM)


def standings_of_races(race_ids: Collection[int]) -> list[RaceStandings]:
    """One query, so that a race and its games are a consistent snapshot."""
    seats: dict[int, list[Seat]] = defaultdict(list)
    placeholders = ", ".join(["%s"] * len(race_ids)) or "NULL"
    for row in map(iter, rows(_SEATS.format(placeholders), *race_ids)):
        seat = _SEAT.read(row)
        assert seat is not None
        seat.player, seat.game = _PLAYER.read(row), _GAME.read(row)
        if earlier := seats[seat.race_id]:
            seat.race = earlier[0].race
        elif race := _RACE.read(row):
            seat.race, race.rematch = race, _REMATCH.read(row)
        earlier.append(seat)
    standings = []
    for each in seats.values():
        with suppress(MalformedError):  # a race under unknown rules is left out
            standings.append(standings_from_seats(each[0].race, each, timezone.now()))
    return standings


def home_before_credit(race: Race, seat: Seat) -> int | None:
    """A stand-in's foundation cards when the race ended, if its result counts later moves too."""
    if seat.track is None or race.finished_at is None or race.starts_at is None:
        return None
    ended = _progress_at(race, seat.track, (race.finished_at - race.starts_at) / _MS)
    return None if ended == _progress_at(race, seat.track, race.seconds * 1000) else ended.home


def public_races() -> QuerySet[Race]:
    """Quick matches under way."""
    return Race.objects.filter(kind=Race.Kind.QUICK, due_at__isnull=False).order_by("-pk")[:20]


def standings_from_seats(race: Race, seats: list[Seat], now: datetime) -> RaceStandings:
    progresses = [_progress(race, seat, now) for seat in seats]
    merits = [_merit(race, seat, each) for seat, each in zip(seats, progresses, strict=True)]
    racers = [
        Racer(
            seat,
            progress,
            seat.rank or 1 + sum(other > merit for other in merits),
            _is_connected(seat, now),
        )
        for seat, progress, merit in zip(seats, progresses, merits, strict=True)
    ]
    return RaceStandings(race, racers)


def _merit(race: Race, seat: Seat, progress: Progress) -> tuple[int, ...]:
    if race.is_team:
        return ()  # all win or lose together
    if race.format == Race.Format.DOUBLE:
        return (progress.home,)
    # A player who deletes their account in mid-race comes last.
    is_there = seat.player_id is not None or seat.is_stand_in
    return is_there, by_speed(progress.home, progress.score, progress.ms)


def _progress(race: Race, seat: Seat, now: datetime) -> Progress:
    start = _initial_progress(race)
    if not race.is_dealt or race.starts_at is None:
        return start
    if seat.result:
        return Progress(*seat.result)
    if seat.track is not None:
        # Nobody waits for a stand-in: once the people are done, it shows where it would have got.
        limit = race.seconds * 1000
        ms = limit if race.finished_at else (now - race.starts_at) / _MS
        progress = _progress_at(race, seat.track, min(ms, limit))
        out_of_time = race.finished_at and progress.status == Status.PLAYING
        return progress._replace(ms=limit, status=Status.LOST) if out_of_time else progress
    if game := seat.game:
        return Progress(game.ms, game.status, game.home, game.down, game.score)
    return start._replace(status=Status.LOST)  # its player deleted their account


def _initial_progress(race: Race) -> Progress:
    return Progress(0, Status.PLAYING, 0, DEALT_FACE_DOWN, race.rules.points.start)


def _progress_at(race: Race, track: list[Any], ms: float) -> Progress:
    reached = bisect_right(track, ms, key=lambda entry: entry[0])
    return Progress(*track[reached - 1]) if reached else _initial_progress(race)


def _is_connected(seat: Seat, now: datetime) -> bool:
    if seat.is_stand_in or seat.level:
        return True
    if seat.connected_until is not None:
        return now < seat.connected_until
    # A program may never open the race's socket.
    moved_at = seat.game.clock_at if seat.game and seat.game.seq else None
    return moved_at is not None and now - moved_at < _CONNECTED_AFTER_A_MOVE
