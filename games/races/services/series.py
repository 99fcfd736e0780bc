"""Carries a room's running score into its next game.

Each seat records whether it won. A new game stores the sums, so that showing them costs no query.
They are counted by player, so they survive a missed game and a guest's login.
"""

from collections import Counter

from django.db.models import Q

from games.models import Race, Seat
from games.races.rules.series import is_over


def recount(room: Race) -> None:
    """For a lobby whose seats or options have changed. The caller holds its lock, and saves it."""
    if room.first_game_id and (previous := Race.objects.filter(rematch=room).first()):
        carry_over(previous, room)


def carry_over(previous: Race, room: Race) -> None:
    """The score starts again if it already decides a series of the length that `room` has. So a
    best of three that is over can still become a best of five. The caller saves the room."""
    start = previous.series_start_id or previous.pk
    games = Race.objects.filter(Q(pk=start) | Q(series_start=start))
    games = games.filter(is_dealt=True, finished_at__isnull=False, voided=False)
    won = Seat.objects.filter(race__in=games, won=True, player__isnull=False)
    wins = Counter(map(_identity, won.only("player", "nickname", "level")))
    lost = games.filter(format=Race.Format.TEAM).exclude(seats__won=True).count()
    if is_over(room.best_of, max(wins.values(), default=0), lost):
        room.series_start_id, room.played_before, room.lost_before, wins = None, 0, 0, Counter()
    else:
        room.series_start_id, room.played_before, room.lost_before = start, games.count(), lost
    for seat in room.seats.all():
        if seat.wins_before != wins[_identity(seat)]:
            Seat.objects.filter(pk=seat.pk).update(wins_before=wins[_identity(seat)])


def _identity(seat: Seat) -> tuple[int | None, str]:
    """Bots of one level share an account, and differ by their number."""
    return seat.player_id, seat.nickname if seat.level else ""
