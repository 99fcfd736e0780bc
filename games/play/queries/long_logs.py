"""Decides where work on a log runs: here if the log is short, and else in the general worker."""

from collections.abc import Callable, Iterable
from typing import TypeVar, TypeVarTuple

from games.common.workers.general import in_worker
from games.engine import Move, State
from games.models import Game
from games.play.queries.logs import moves_of, packed_logs_of
from games.play.rules.replaying import StoredGame, call_with_log, moves_in

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")

LONGEST_SHORT_LOG = 600  # entries, which replay in about 5 ms


def is_long(entries: int) -> bool:
    return entries > LONGEST_SHORT_LOG


def run_by_length(
    entries: int, function: Callable[[*Arguments], Result], *arguments: *Arguments
) -> Result:
    """For a function whose cost grows with `entries`. A state that it is given must be compact."""
    return in_worker(function, *arguments) if is_long(entries) else function(*arguments)


def run_on_log(
    game: Game,
    function: Callable[[State, Iterable[Move], *Arguments], Result],
    *arguments: *Arguments,
) -> Result:
    """Calls `function(first_state, moves, *arguments)`. Raises ValueError for a damaged game."""
    if is_long(game.seq):
        return in_worker(call_with_log, stored_game(game), function, arguments)
    return function(game.first_state(), moves_of(game), *arguments)


def all_moves(game: Game) -> list[Move]:
    return in_worker(moves_in, stored_game(game)) if is_long(game.seq) else list(moves_of(game))


def stored_game(game: Game) -> StoredGame:
    return StoredGame(game.deck, game.rules, packed_logs_of([game])[game.pk], game.seq)
