"""Replays stored games into engine states, with a cache so that a move replays nothing.

A cached state is checked against the stored row on each use, so a game that another process has
moved on is caught up from its log. A long log is replayed in the general worker, which a
transaction must not wait for: it gets NotCachedError, and is tried again after `load`.
"""

import logging
import threading
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import accumulate
from operator import attrgetter
from time import monotonic
from typing import NamedTuple

from django.db import connection

from games.common.errors import DamagedGameError, UnavailableError
from games.common.paging import paced
from games.common.reasons import Reason
from games.common.waiting import SingleFlight
from games.common.workers.general import in_worker
from games.engine import State, parse_deck, parse_move
from games.models import Game, Kind
from games.play.queries.logs import entries_in
from games.play.queries.long_logs import is_long, stored_game
from games.play.queries.tables import tables_of
from games.play.reasons import GameReason
from games.play.rules.history import compact, history_bytes
from games.play.rules.replaying import last_state

logger = logging.getLogger(__name__)


class Snapshot(NamedTuple):
    game: Game
    state: State


class NotCachedError(UnavailableError):
    """Replaying these games would hold a transaction's locks for too long."""

    def __init__(self, game_ids: Collection[int]) -> None:
        super().__init__(Reason.BUSY)
        self.game_ids = game_ids


# Room for some 8,000 games under way. Past it, each move has to replay its game.
_CACHED_BYTES = 64 * 2**20
_BYTES_OF_A_GAME = 7000  # without its history
_CACHE_SECONDS, _SECONDS_TO_RECONNECT = 300, 20
_SECONDS_BETWEEN_TRIMS = 2

# Each game, with the time of its last use. A TTL cache's bookkeeping costs as much as a move.
_remembered: dict[int, tuple[Snapshot, float]] = {}
_trim_at = 0.0
_lock = threading.Lock()
_replays: SingleFlight[State] = SingleFlight(most_waiting=16)


def snapshot(game: Game) -> Snapshot:
    return snapshots([game])[0]


def snapshots(games: Sequence[Game]) -> list[Snapshot]:
    """Each game with its state, facing its shared piles if it has any. Raises DamagedGameError."""
    found, race_ids = replayed(games), shared_races(games)
    if not race_ids:
        return found
    tables = {race_id: row.position for race_id, row in tables_of(race_ids).items()}
    return [
        Snapshot(game, tables[game.race_id].facing(state) if game.race_id in tables else state)
        for game, state in found
    ]


def shared_races(games: Iterable[Game]) -> set[int | None]:
    return {game.race_id for game in games if game.kind == Kind.SHARED}


def replayed(games: Sequence[Game], earlier: Mapping[int, State] = {}) -> list[Snapshot]:
    """From one query for all short logs, and with no shared piles. A caller that follows games
    may give its own `earlier` states, by game id."""
    known = [Snapshot(game, _nearest_state(game, earlier.get(game.pk))) for game in games]
    if connection.in_atomic_block:
        _require_little_to_replay(known)
    else:
        known = [_past_a_long_gap(found) for found in known]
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
    """An ended game is kept only if it would be costly to replay."""
    if committed.state.is_over and not is_long(committed.state.seq):
        with _lock:
            _remembered.pop(committed.game.id, None)
    else:
        _keep(committed)


def remember_briefly(committed: Snapshot) -> None:
    """Any ended game too, since its last move may be waiting to be acknowledged again."""
    _keep(committed)
    forget_soon(committed.game.id)


def load(game_ids: Collection[int]) -> None:
    """Caches the games for a transaction that is about to begin. Raises DamagedGameError."""
    for found in snapshots(list(Game.objects.filter(pk__in=game_ids))):
        remember_briefly(found)


def forget_soon(game_id: int) -> None:
    """Expires a cached game early, unless it is used again, as after a reload."""
    with _lock:
        if cached := _remembered.get(game_id):
            _remembered[game_id] = cached[0], monotonic() - _CACHE_SECONDS + _SECONDS_TO_RECONNECT


def remembered(game_ids: Collection[int]) -> list[Snapshot]:
    with _lock:
        return [cached[0] for game_id in game_ids if (cached := _remembered.get(game_id))]


def trim_cache() -> None:
    with _lock:
        _trim(monotonic())


def _keep(committed: Snapshot) -> None:
    kept, now = Snapshot(committed.game, compact(committed.state)), monotonic()
    with _lock:
        _remembered[kept.game.id] = kept, now
        if now > _trim_at:
            _trim(now)


def _trim(now: float) -> None:
    global _trim_at
    _trim_at, size = now + _SECONDS_BETWEEN_TRIMS, 0
    # Long games are dropped first, so that a few of them cannot push out everyone else's.
    by_worth = sorted(_remembered.values(), key=lambda each: (is_long(each[0].state.seq), -each[1]))
    for (game, state), used_at in by_worth:
        taken = _BYTES_OF_A_GAME + history_bytes(state)
        if size + taken > _CACHED_BYTES or now - used_at > _CACHE_SECONDS:
            del _remembered[game.id]
        else:
            size += taken


def _nearest_state(game: Game, earlier: State | None) -> State:
    cached = (state for row, state in remembered([game.pk]) if row.public_id == game.public_id)
    if usable := [state for state in (*cached, earlier) if state and state.seq <= game.seq]:
        return max(usable, key=attrgetter("seq"))
    with replaying(game):
        return State.start(parse_deck(game.deck), game.rules)


def _require_little_to_replay(known: list[Snapshot]) -> None:
    by_gap = sorted((game.seq - state.seq, game.pk) for game, state in known)
    totals = accumulate(gap for gap, _ in by_gap)
    if left := {pk for (_, pk), total in zip(by_gap, totals, strict=True) if is_long(total)}:
        raise NotCachedError(left)


def _past_a_long_gap(known: Snapshot) -> Snapshot:
    game = known.game
    if not is_long(game.seq - known.state.seq):
        return known
    with replaying(game):
        key = game.public_id, game.seq
        state = _replays.run(key, lambda: in_worker(last_state, stored_game(game)))
    remember_briefly(Snapshot(game.copy(), state))
    return Snapshot(game, state)


def _caught_up(game: Game, state: State, moves: list[str]) -> Snapshot:
    with replaying(game):
        state = state.play_all(map(parse_move, paced(moves)))
        if state.seq != game.seq:
            raise ValueError("its log has a gap")
    return Snapshot(game, compact(state))  # a page of games would otherwise be 300,000 objects
