"""Flags players whose rivals give up early in rated races, which may be a way to feed a rating."""

from collections.abc import Iterator

from games.engine import Status
from games.models import Flag, Game, Seat
from games.models.moderation import Clue
from games.play.services.inspections import new_flag, result_text
from games.races.queries.ratings import rated_seats

_FEWEST_RESIGNATIONS = 3
_LATEST_RACES = 10
_EARLY_MOVES, _EARLY_MS = 5, 30_000


def fed_rating_flags(game: Game) -> Iterator[Flag]:
    seats = _early_resignations_against(game.player_id)
    if len(seats) >= _FEWEST_RESIGNATIONS:
        note = f"The rival gave up early in {len(seats)} of the last {_LATEST_RACES} rated races"
        clues = [
            Clue(f"Race {seat.race}: the rival {result_text(seat.game)}", seat.game.public_id)
            for seat in seats
            if seat.game
        ]
        yield new_flag(game, Flag.Cause.FED, note, clues)


def gave_up_early(game: Game | None) -> bool:
    """Sitting out the clock without playing counts too."""
    if game is None or game.status != Status.LOST:
        return False
    return game.moves < _EARLY_MOVES or game.ms < _EARLY_MS


def _early_resignations_against(player_id: int) -> list[Seat]:
    """The rivals who gave up early in those of the player's latest races that they won or tied."""
    latest = rated_seats(player_id).reverse().values_list("race", "rank")[:_LATEST_RACES]
    rivals = Seat.objects.filter(race__in=[race for race, rank in latest if rank == 1])
    rivals = rivals.exclude(player=player_id).select_related("game", "player", "race")
    return [seat for seat in rivals.order_by("race") if gave_up_early(seat.game)]
