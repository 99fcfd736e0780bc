"""A room's next game. It is a new `Race`, which takes over the options, the bots and the host."""

from accounts.models import Player
from games.common.errors import ForbiddenError
from games.engine import MalformedError
from games.models import Race, Seat
from games.models.race import Phase
from games.races.reasons import RaceReason
from games.races.services import rooms, series
from games.races.services.bot_seats import keep_bots
from games.races.services.presence import arrive
from games.races.services.seats import locked, seat_of
from games.races.services.starting import start_if_all_are_back

_KEPT = ("format", "open_tables", "best_of", "chosen_difficulty", "removed", "removed_seats")


def rematch(race: Race, player: Player, auto_start: bool = True) -> Race:
    """All who ask meet in one lobby, which starts by itself when the last of them arrives. Its
    host may come with `auto_start` false, to change things first."""
    with locked(race) as old:
        seat = seat_of(old, player)
        if old.phase is not Phase.FINISHED:
            raise ForbiddenError(RaceReason.RACE_NOT_OVER)
        if old.rematch is None:
            old.rematch = _open_rematch(old, player, seat)
        room = old.rematch
    try:
        rooms.join(room, player, seat.nickname, auto_start)
    except MalformedError:  # someone who came back sooner has that name
        rooms.join(room, player, "", auto_start)
    arrive(room, player)
    start_if_all_are_back(room, player)
    return room


def _open_rematch(old: Race, player: Player, seat: Seat) -> Race:
    """The first to come is its host, until the old host does."""
    kept = {name: getattr(old, name) for name in _KEPT}
    first = old.first_game_id or old.pk
    room = rooms.open_room(
        player, old.rules, old.seconds, seat.nickname, auto_start=True, first_game_id=first, **kept
    )
    keep_bots(old, room)
    series.carry_over(old, room)
    room.save()
    return room
