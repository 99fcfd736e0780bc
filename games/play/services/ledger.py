"""Appends to games' logs. Nothing else does.

Resigning (R) and running out of time (X) are entries like any other, under a unique (game, seq).
The transaction that ends a game also packs its log, sends `games_ended` and calls its mode's
`on_end`. Other sockets are notified after the commit. A long log is packed as it grows, so no
transaction handles more than a few hundred of a game's rows.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from operator import attrgetter

from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import prepared
from games.common import broadcast
from games.engine import Action, Move, State, Status
from games.models import Game, OpenEntry, PackedLog
from games.models.mode import mode_of
from games.play.queries import logs, states
from games.play.queries.states import Snapshot
from games.play.rules.packing import LogEntry, pack
from games.play.services.statements import execute, placeholders_for
from games.play.services.tables import Tables
from games.play.signals import games_ended

_APPEND = f"INSERT INTO {OpenEntry._meta.db_table} (game_id, seq, move, ms) VALUES {{rows}}"
# An optimistic lock: a row is updated only if it still matches the copy that was played on.
# SQLite can name the columns of VALUES only in a WITH, and Python's sqlite3 gives no row count
# for a statement that starts with one. Hence the subquery.
_ADVANCE = f"""
    UPDATE {Game._meta.db_table} AS game
    SET seq = batch.seq, score = batch.score, moves = batch.moves, peeks = batch.peeks,
        home = batch.home, down = batch.down, ms = batch.ms, clock_at = batch.clock_at,
        played_at = batch.played_at
    FROM (
        WITH named (
            id, old_seq, old_ms, player_id, hints, voided,
            seq, score, moves, peeks, home, down, ms, clock_at, played_at
        ) AS (VALUES {{rows}})
        SELECT * FROM named
    ) AS batch
    WHERE game.id = batch.id AND (game.seq, game.ms, game.player_id, game.hints, game.voided)
        = (batch.old_seq, batch.old_ms, batch.player_id, batch.hints, batch.voided)
"""
_ENTRIES_OF = f"FROM {OpenEntry._meta.db_table} WHERE game_id IN {{rows}}"
_READ_ENTRIES = f"SELECT game_id, seq, move, ms {_ENTRIES_OF} ORDER BY game_id, seq"
_READ_PACKED = f"SELECT game_id, entries FROM {PackedLog._meta.db_table} WHERE game_id IN {{rows}}"
_DELETE_ENTRIES = f"DELETE {_ENTRIES_OF}"
_PACK = f"""
    INSERT INTO {PackedLog._meta.db_table} (game_id, entries) VALUES {{rows}}
    ON CONFLICT (game_id) DO UPDATE SET entries = excluded.entries
"""
_ENTRIES_BETWEEN_PACKS = 256
# These seldom change, and writing them costs index updates, so they are saved only when they do.
_INDEXED_FIELDS = ("status", "ranked", "via_api", "ended_at")
_indexed_values = attrgetter(*_INDEXED_FIELDS)
_optimistic_lock = attrgetter("id", "seq", "ms", "player_id", "hints", "voided")
_result = attrgetter("seq", "score", "moves", "peeks", "home", "down", "ms")


class StaleError(Exception):
    """A game's row no longer matches the cached copy."""


def is_packed_at(game_id: int, seq: int) -> bool:
    """Whether an open game's log is packed at that entry. The id staggers games that keep pace."""
    return seq > _ENTRIES_BETWEEN_PACKS and (seq + game_id) % _ENTRIES_BETWEEN_PACKS == 0


class Ledger:
    """Games, and the entries that are about to be added to their logs."""

    def __init__(self, games: list[Snapshot], tables: Tables) -> None:
        self.now, self._tables = timezone.now(), tables
        self.games = {found.game.id: found for found in games}
        self._before = {found.game.id: found.game for found in games}
        self._entries: dict[tuple[int, int], tuple[str, int]] = {}
        self._senders: dict[int, broadcast.Listener | None] = {}

    def append(
        self,
        game_id: int,
        move: Move,
        via_api: bool = False,
        sender: broadcast.Listener | None = None,
    ) -> None:
        """Plays the move in memory, unless the game's mode or the engine refuses it.

        `sender` is the listener of the socket that sent it, which is not notified.
        """
        game, state = self.games[game_id]
        if move is not Action.OUT_OF_TIME:
            game.mode.check_move(game, state, move, via_api)
        self._append(game_id, move, via_api, sender)

    def end(self, game_id: int, via_api: bool = False) -> None:
        """Resigns or times out a game, but wins it if auto-complete can. Unless the game is
        overdue, its mode may refuse, as it may any move."""
        game, state = self.games[game_id]
        if game.is_overdue(self.now):
            self._append(game_id, Action.AUTO_COMPLETE if state.can_finish else Action.OUT_OF_TIME)
        else:
            move = Action.AUTO_COMPLETE if state.can_finish else Action.RESIGN
            self.append(game_id, move, via_api)

    def _append(
        self,
        game_id: int,
        move: Move,
        via_api: bool = False,
        sender: broadcast.Listener | None = None,
    ) -> None:
        game, state = self.games[game_id]
        game, state = game.copy(), self._tables.play(game, state, move)
        game.record(state)
        game.advance_clock(self.now)
        game.played_at = self.now
        game.via_api |= via_api
        if state.peeks and game.mode.peek_unranks:
            game.ranked = False
        if state.is_over:
            game.ended_at = min(self.now, game.deadline or self.now)
        self.games[game_id] = Snapshot(game, state)
        self._entries[game_id, state.seq] = (str(move), game.ms)
        self._senders[game_id] = None if game_id in self._senders else sender

    def logged_move(self, game_id: int, seq: int) -> str:
        if unsaved := self._entries.get((game_id, seq)):
            return unsaved[0]
        return logs.move_at(game_id, seq)

    def save(self) -> None:
        """Call it inside a transaction. Raises StaleError if a game has changed elsewhere."""
        decided = self._tables.decided()
        for game_id, (game, _) in self.games.items():
            if game.race_id in decided and not game.is_over:
                self._append(game_id, Action.OUT_OF_TIME)
        games = [self.games[game_id].game for game_id in sorted(self._senders)]
        stamp = connection.ops.adapt_datetimefield_value
        before, now = self._before, stamp(self.now)
        advances = [
            (*_optimistic_lock(before[game.id]), *_result(game), stamp(game.clock_at), now)
            for game in games
        ]
        if execute(_ADVANCE, advances) != len(games):
            raise StaleError
        execute(_APPEND, [(*key, *entry) for key, entry in self._entries.items()])
        for game in games:
            if _indexed_values(game) != _indexed_values(before[game.id]):
                game.save(update_fields=_INDEXED_FIELDS)
        grown = {game_id for game_id, seq in self._entries if is_packed_at(game_id, seq)}
        if due := [game for game in games if game.is_over or game.id in grown]:
            _pack_logs(due)
        self._save_tables(decided)
        if ended := [game for game in due if game.is_over]:
            _run_end_hooks(ended)
        transaction.on_commit(self._after_commit)

    def _save_tables(self, decided: list[int | None]) -> None:
        others = set(self._tables.freed_or_blocked()).difference(self._senders)
        self._tables.save()
        for game_id, (game, state) in self.games.items():
            if state.rules.shared:
                self.games[game_id] = Snapshot(game, self._tables.facing(game, state))
        if decided:
            _end_unplayed(Game.objects.filter(race__in=decided), self._tables)
        if others:  # their `stuck` has changed
            for public_id in Game.objects.filter(pk__in=others).values_list("public_id", flat=True):
                broadcast.publish_on_commit(broadcast.game_topic(public_id))

    def _after_commit(self) -> None:
        for game_id, sender in self._senders.items():
            states.remember(self.games[game_id])
            game, before = self.games[game_id].game, self._before[game_id]
            _notify(game, sender, has_progressed=game.home != before.home)


@contextmanager
def ledger_for(games: QuerySet[Game]) -> Iterator[Ledger]:
    """Locks the games, and commits all that the block appends, together. Raises NotCachedError."""
    with transaction.atomic():
        tables = Tables.of(games)
        ledger = Ledger(states.replayed(list(games.select_for_update().order_by("pk"))), tables)
        yield ledger
        ledger.save()


def end_damaged_game(game_id: int) -> None:
    call_time(Game.objects.filter(pk=game_id))


@transaction.atomic
def call_time(games: QuerySet[Game]) -> None:
    """Ends games as out of time, on their stored figures and without a replay. So it works for
    one that is damaged, and inside any transaction."""
    tables = Tables.of(games)
    _end_unplayed(games, tables)
    if decided := tables.decided():
        _end_unplayed(Game.objects.filter(race__in=decided), tables)


def _end_unplayed(games: QuerySet[Game], tables: Tables) -> None:
    now = timezone.now()
    ended = list(games.filter(status=Status.PLAYING).select_for_update().order_by("pk"))
    if not ended:
        return
    for game in ended:
        game.advance_clock(now)
        game.seq, game.status = game.seq + 1, Status.LOST
        game.ended_at = min(now, game.deadline or now)
        game.save()
        tables.stop(game)
        transaction.on_commit(partial(_notify, game))
    endings = [OpenEntry(game=g, seq=g.seq, move=Action.OUT_OF_TIME, ms=g.ms) for g in ended]
    OpenEntry.objects.bulk_create(endings, ignore_conflicts=True)  # damage may be a stray entry
    tables.save()
    _pack_logs(ended)
    _run_end_hooks(ended)


def write_whole_log(game: Game, state: State, log: list[LogEntry]) -> None:
    """For a new game that was played elsewhere, and has its `ended_at`. `state` is where the log
    ends. Call it inside a transaction."""
    game.record(state)
    game.ms, game.clock_at, game.played_at = log[-1].ms, game.ended_at, game.ended_at
    game.save()
    PackedLog.objects.create(game=game, entries=pack(log, game.seq) or b"")
    _run_end_hooks([game])


def write_opening(game: Game, state: State, log: bytes) -> None:
    """For a new game that starts with moves already played. `state` is where the packed log ends.
    Call it inside a transaction."""
    state = replace(state, rules=game.rules)  # a peek may have cost more where the log came from
    game.record(state)
    game.copied_seq = state.seq
    game.clock_at = game.played_at = timezone.now()
    game.save()
    PackedLog.objects.create(game=game, entries=log)
    transaction.on_commit(partial(states.remember_briefly, Snapshot(game.copy(), state)))


def _pack_logs(games: list[Game]) -> None:
    """Moves each game's rows to its `PackedLog`, unless they are too damaged to pack."""
    ids, entries = [game.pk for game in games], defaultdict(list)
    read = _READ_ENTRIES.format(rows=placeholders_for(ids))
    for game_id, seq, move, ms in prepared.rows(read, *ids):
        entries[game_id].append((seq, move, ms))
    starts = defaultdict(bytes)
    if any(len(entries[game.pk]) < game.seq for game in games):
        for game_id, start in prepared.rows(_READ_PACKED.format(rows=placeholders_for(ids)), *ids):
            starts[game_id] = bytes(start)
    whole = {game.pk: pack(entries[game.pk], game.seq, starts[game.pk]) for game in games}
    if packed := {game_id: log for game_id, log in whole.items() if log}:
        execute(_PACK, list(packed.items()))
        execute(_DELETE_ENTRIES, [list(packed)])


def _run_end_hooks(games: list[Game]) -> None:
    games_ended.send(Game, games=games)
    for kind in sorted({game.kind for game in games}):
        mode_of(kind).on_end([game for game in games if game.kind == kind])


def _notify(
    game: Game, sender: broadcast.Listener | None = None, has_progressed: bool = False
) -> None:
    broadcast.publish(broadcast.game_topic(game.public_id), skip=sender)
    mode = game.mode
    for topic in (*mode.topics(game), *(mode.progress_topics(game) if has_progressed else ())):
        broadcast.publish(topic)
    if game.is_over:
        broadcast.publish(broadcast.stream_topic(game.player_id))
