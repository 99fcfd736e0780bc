"""Replays an uploaded log, and stores the game already ended.

Its `public_id` is a hash of the client's id for it, so that column's unique index stores it once.
"""

from collections.abc import Sequence
from datetime import timedelta
from hashlib import sha256
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.models import Player
from games.common.errors import OutOfSyncError
from games.common.paging import paced
from games.engine import Action, IllegalMoveError, MalformedError, Rules, State, parse_move
from games.engine.errors import Phrase
from games.models import Game, Kind
from games.offline.reasons import OfflineReason
from games.play.queries.logs import moves_of
from games.play.queries.states import Snapshot
from games.play.reasons import GameReason
from games.play.rules.packing import LogEntry
from games.play.services.deals import Deal, start_game
from games.play.services.ledger import write_whole_log

LONGEST_OFFLINE_LOG = 2000  # and one more entry, to resign
OLDEST = timedelta(days=365)


class Upload(NamedTuple):
    key: str  # the client's id for the game
    rules: Rules
    deal: Deal
    log: Sequence[tuple[str, int]]  # each move, and the game's clock at it
    age_ms: int  # since its end


def store(player: Player, upload: Upload, via_api: bool) -> tuple[Snapshot, bool]:
    """The stored game, and whether it is new. The same upload again stores nothing."""
    state, log = _replayed(upload)
    # From the key alone, since a guest's game may pass to an account before it is sent again.
    public_id = sha256(f"offline {upload.key}".encode()).hexdigest()[:20]
    same_key = Game.objects.filter(public_id=public_id)
    if not same_key.exists():
        try:
            with transaction.atomic():
                game = _start(player, public_id, upload)
                game.via_api = via_api
                write_whole_log(game, state, log)
                return Snapshot(game, state), True
        except IntegrityError:
            if not same_key.exists():  # or else another request has just stored it
                raise
    game = same_key.get()
    # Not the times: two tabs may each have auto-completed the game.
    sent = (player.pk, upload.deal.deck, upload.rules, [parse_move(each.move) for each in log])
    if (game.player_id, game.cards, game.rules, list(moves_of(game))) != sent:
        raise OutOfSyncError(OfflineReason.OFFLINE_ID_TAKEN)
    return Snapshot(game, state), False


def _replayed(upload: Upload) -> tuple[State, list[LogEntry]]:
    if len(upload.log) > LONGEST_OFFLINE_LOG + 1:
        raise MalformedError(OfflineReason.LONG_OFFLINE_LOG, most=LONGEST_OFFLINE_LOG)
    state = State.start(upload.deal.deck, upload.rules)
    log: list[LogEntry] = []
    for seq, (text, ms) in enumerate(paced(upload.log), 1):
        move = parse_move(text)
        if move is Action.OUT_OF_TIME:
            raise IllegalMoveError(GameReason.SERVER_CALLS_TIME)
        if log and ms < log[-1].ms:
            raise MalformedError(OfflineReason.CLOCK_RUNS_BACK)
        try:
            state = state.play(move)
        except IllegalMoveError as error:
            cause = [Phrase(error.reason, error.params)]
            raise IllegalMoveError(OfflineReason.ILLEGAL_ENTRY, seq=seq, cause=cause) from error
        log.append(LogEntry(state.seq, str(move), ms))
    if not state.is_over:
        raise MalformedError(OfflineReason.LOG_NOT_OVER)
    return state, log


def _start(player: Player, public_id: str, upload: Upload) -> Game:
    """An age that cannot be true, as after the device's clock was reset, counts as none."""
    is_plausible = 0 <= upload.age_ms <= OLDEST / timedelta(milliseconds=1)
    ended_at = timezone.now() - timedelta(milliseconds=upload.age_ms * is_plausible)
    began_at = ended_at - timedelta(milliseconds=upload.log[-1][1])
    game = Game(player=player, kind=Kind.OFFLINE, public_id=public_id)
    game.created_at, game.ended_at = began_at, ended_at
    return start_game(game, upload.rules, upload.deal)
