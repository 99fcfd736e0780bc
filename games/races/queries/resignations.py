"""Finds rivals who gave up early in rated races, which may be a way to feed a rating."""

from games.engine import Status
from games.models import Game, Seat
from games.races.queries.ratings import rated_seats

LATEST_RACES = 10
_EARLY_MOVES, _EARLY_MS = 5, 30_000


def gave_up_early(game: Game | None) -> bool:
    """Sitting out the clock without playing counts too."""
    if game is None or game.status != Status.LOST:
        return False
    return game.moves < _EARLY_MOVES or game.ms < _EARLY_MS


def early_resignations_against(player_id: int) -> list[Seat]:
    """The rivals who gave up early in those of the player's latest races that they won or tied."""
    latest = rated_seats(player_id).reverse().values_list("race", "rank")[:LATEST_RACES]
    rivals = Seat.objects.filter(race__in=[race for race, rank in latest if rank == 1])
    rivals = rivals.exclude(player=player_id).select_related("game", "player", "race")
    return [seat for seat in rivals.order_by("race") if gave_up_early(seat.game)]
