"""Replays stored games into engine states, with a cache so that a move replays nothing.

A cached state is checked against the stored row on each use, so a game that another process has
moved on is caught up from its log.
"""

import logging
import threading
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from time import monotonic
from typing import NamedTuple

from games.common.errors import DamagedGameError
from games.common.paging import paced
from games.engine import State, parse_deck, parse_move
from games.models import Game
from games.play.queries.logs import entries_in
from games.play.reasons import GameReason

logger = logging.getLogger(__name__)


class Snapshot(NamedTuple):
    game: Game
    state: State


# Sized in moves, since a state holds an earlier board for each move that undo could take back.
# That is room for some 8,000 games under way. Past it, each move has to replay its game.
_CACHED_MOVES = 1_000_000
_SIZE_OF_A_DEAL = 20
_CACHE_SECONDS, _SECONDS_TO_RECONNECT = 300, 20
_SECONDS_BETWEEN_TRIMS = 2

# A dict in order of use, with the time of each. A TTL cache's bookkeeping costs as much as a move.
_remembered: dict[int, tuple[Snapshot, float]] = {}
_trim_at = 0.0
_lock = threading.Lock()


def snapshot(game: Game) -> Snapshot:
    return snapshots([game])[0]


def snapshots(games: Sequence[Game]) -> list[Snapshot]:
    """Each game with its state, from one query at most. Raises DamagedGameError."""
    known = [Snapshot(game, _nearest_state(game)) for game in games]
    gaps = [(game.pk, state.seq, game.seq) for game, state in known if state.seq < game.seq]
    if not gaps:
        return known
    missing = entries_in(gaps)
    return [
        _caught_up(game, state, [entry.move for entry in missing.get(game.pk, ())])
        for game, state in known
    ]


def undamaged(games: Sequence[Game]) -> list[Snapshot]:
    """As `snapshots`, but leaves out any game that is damaged."""
    try:
        return snapshots(games)
    except DamagedGameError:
        return [found for game in games for found in undamaged([game])] if len(games) > 1 else []


def first_undamaged(games: Iterable[Game]) -> Snapshot | None:
    return next((found for game in games for found in undamaged([game])), None)


@contextmanager
def replaying(game: Game) -> Iterator[None]:
    """Reports the engine's refusal of stored data as a damaged game, not as a bad request."""
    try:
        yield
    except ValueError as error:
        logger.warning("Game %s does not replay: %s", game.public_id, error)
        raise DamagedGameError(GameReason.DAMAGED_GAME) from error


def remember(committed: Snapshot) -> None:
    game_id, now = committed.game.id, monotonic()
    with _lock:
        _remembered.pop(game_id, None)
        if not committed.state.is_over:
            _remembered[game_id] = committed, now
        if now > _trim_at:
            _trim(now)


def forget_soon(game_id: int) -> None:
    """Expires a cached game early, unless it is used again, as after a reload."""
    with _lock:
        if cached := _remembered.get(game_id):
            _remembered[game_id] = cached[0], monotonic() - _CACHE_SECONDS + _SECONDS_TO_RECONNECT


def remembered(game_ids: Collection[int]) -> list[Snapshot]:
    with _lock:
        return [cached[0] for game_id in game_ids if (cached := _remembered.get(game_id))]


def _trim(now: float) -> None:
    global _trim_at
    _trim_at, size = now + _SECONDS_BETWEEN_TRIMS, 0
    for game_id, (cached, used_at) in reversed(list(_remembered.items())):
        size += cached.state.seq + _SIZE_OF_A_DEAL
        if size > _CACHED_MOVES or now - used_at > _CACHE_SECONDS:
            del _remembered[game_id]


def _nearest_state(game: Game) -> State:
    for cached in remembered([game.pk]):
        if cached.game.public_id == game.public_id and cached.state.seq <= game.seq:
            return cached.state
    with replaying(game):
        return State.start(parse_deck(game.deck), game.rules)


def _caught_up(game: Game, state: State, moves: list[str]) -> Snapshot:
    with replaying(game):
        state = state.play_all(map(parse_move, paced(moves)))
        if state.seq != game.seq:
            raise ValueError("its log has a gap")
    return Snapshot(game, state)
