"""Keeps the leaderboards' rows in step with the games."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from games.common import broadcast
from games.common.batches import delete_in_batches, in_batches
from games.common.errors import isolated
from games.common.features import declared
from games.common.paging import paced
from games.engine import Status
from games.models import Game, PendingRebuild, Standing
from games.models.mode import MODES
from games.rankings.board import Leaderboard, board_topic

_COMPARED_FIELDS = [
    field.attname for field in Standing._meta.concrete_fields if not field.primary_key
]
_ROWS_READ_AT_ONCE = 100


def enter(game: Game) -> None:
    """Updates the player's rows on the boards that a game counts for. Call it as the game ends."""
    if game.is_over and not game.voided:
        update(game.player_id, game.mode.boards(game), [game])


def update(
    player_id: int, boards: Sequence[Leaderboard], games: Sequence[Game] = ()
) -> list[Standing]:
    """Inside a transaction, brings one player's rows on these boards up to date. Returns those
    that it wrote."""
    if not boards or not _lock_if_listed(player_id):
        return []
    stored = Standing.objects.filter(player=player_id)
    merits = dict(stored.filter(board__in=_keys(boards)).values_list("board", "merit"))
    candidates = [row for board in boards for row in _rows(board, player_id, games)]
    best_only = _keys(board for board in boards if board.keeps_best)
    rows = [
        row
        for row in candidates
        if row.board not in best_only or row.board not in merits or row.merit > merits[row.board]
    ]
    outdated = {*(row.board for row in rows), *_keys(b for b in boards if not b.keeps_best)}
    if outdated & merits.keys():
        stored.filter(board__in=outdated).delete()
    Standing.objects.bulk_create(rows)
    _announce(outdated)
    # A rebuild in progress may have read the games before these ended.
    for pending in PendingRebuild.objects.filter(player=player_id):
        late = list({*pending.late_games, *(row.game_id for row in candidates if row.game_id)})
        PendingRebuild.objects.filter(player=player_id).update(late_games=late)
    return rows


@transaction.atomic
def rebuild(player: Player) -> None:
    """Recomputes all of a player's rows, as after a sign-up, a ban or a voided result.

    The work follows the caller's commit, in short transactions. If it fails, `finish_rebuilds`
    completes it.
    """
    _lock_if_listed(player.pk)
    pending = PendingRebuild(player_id=player.pk)
    pending.save()
    transaction.on_commit(lambda: _rebuild(pending.pk, pending.token), robust=True)


def finish_rebuilds() -> None:
    """Completes rebuilds that a crash cut short. Repeating one that is still running is safe."""
    for player_id, token in PendingRebuild.objects.values_list("player", "token"):
        with isolated(f"the rebuild of player {player_id}"):
            _rebuild(player_id, token)


def drop_idle_ratings(*settled: Leaderboard) -> None:
    """Removes idle players from these settled boards. The full boards keep them."""
    idle = Standing.objects.filter(board__in=_keys(settled), idle_at__lte=timezone.now())
    delete_in_batches(idle, most=500)


def _rebuild(player_id: int, token: UUID) -> None:
    """Reads with no lock, then writes the rows that differ. A newer rebuild stops it."""
    pending = PendingRebuild.objects.filter(player=player_id, token=token)
    games = Game.objects.filter(player=player_id)
    stored = Standing.objects.filter(player=player_id)
    if not pending.exists():
        return
    is_listed = Player.objects.filter(pk=player_id, is_active=True, is_guest=False).exists()
    results = _results_by_board(games) if is_listed else {}
    if is_listed:
        stored = stored.filter(game__isnull=False)
        with transaction.atomic():  # each of these is one read, so it can be made under the lock
            update(player_id, declared("board", "boards_without_games"))
    wanted = {
        row.board: row
        for board, entered in paced(results.items())
        for row in _rows(board, player_id, entered)
    }
    for batch in in_batches(_differing(stored, wanted)):
        with transaction.atomic():
            _lock_if_listed(player_id)
            if (current := pending.first()) is None:
                return
            rows = {key: wanted.get(key) for key in batch}
            if current.late_games:  # they ended after the read above
                late = _results_by_board(games.filter(pk__in=current.late_games))
                for board in late:
                    if rows.keys() & _keys([board]):
                        earlier = [g for g in results.get(board, ()) if g not in late[board]]
                        fresh = {r.board: r for r in _rows(board, player_id, earlier + late[board])}
                        rows |= {key: fresh.get(key) for key in rows.keys() & _keys([board])}
            stored.filter(board__in=batch).delete()
            Standing.objects.bulk_create(filter(None, rows.values()))
            _announce(batch)
    pending.delete()


def _results_by_board(games: QuerySet[Game]) -> dict[Leaderboard, list[Game]]:
    ended = games.filter(voided=False).exclude(status=Status.PLAYING).order_by("ended_at")
    by_board = defaultdict(list)
    for kind, mode in MODES.items():
        for game in paced(mode.results(ended.filter(kind=kind)).iterator(_ROWS_READ_AT_ONCE)):
            for board in mode.boards(game):
                by_board[board].append(game)
    return by_board


def _differing(stored: QuerySet[Standing], wanted: dict[str, Standing]) -> list[str]:
    """The keys of the boards on which the stored row is not the wanted one."""
    existing = {row["board"]: row for row in paced(stored.values(*_COMPARED_FIELDS))}
    return sorted(existing.keys() - wanted.keys()) + [
        key
        for key, row in paced(wanted.items())
        if existing.get(key) != {name: getattr(row, name) for name in _COMPARED_FIELDS}
    ]


def _rows(board: Leaderboard, player_id: int, games: Sequence[Game]) -> list[Standing]:
    """The player's row on the board with programs, and on the one without."""
    row = board.standing(player_id, games)
    if row is None:
        return []
    without_programs = board.including_programs(False)
    if row.via_api:
        return [row, *filter(None, [without_programs.standing(player_id, games)])]
    same = copy(row)
    same.board = without_programs.key
    return [row, same]


def _keys(boards: Iterable[Leaderboard]) -> list[str]:
    return [board.including_programs(each).key for board in boards for each in (True, False)]


def _lock_if_listed(player_id: int) -> bool:
    """Whether the player may be on a board. The lock serialises all changes to their rows."""
    player = Player.objects.select_for_update(no_key=True).filter(pk=player_id)
    return any(
        active and not guest for active, guest in player.values_list("is_active", "is_guest")
    )


def _announce(boards: Iterable[str]) -> None:
    for board in boards:
        broadcast.publish_on_commit(board_topic(board))


def announce_boards_of(player: Player) -> None:
    """Refreshes the live boards that show the player."""
    _announce(Standing.objects.filter(player=player).values_list("board", flat=True))


def delete_rows_of(player: Player) -> None:
    PendingRebuild.objects.filter(player=player).delete()
    rows = Standing.objects.filter(player=player)
    boards = list(rows.values_list("board", flat=True))
    delete_in_batches(rows)
    _announce(boards)
