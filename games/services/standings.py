"""Keeps the leaderboards' rows in step with the games."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from functools import partial

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts.models import Player
from games import broadcast
from games.boards.ratings import RATINGS
from games.engine import Status
from games.models import Game, Leaderboard, Standing
from games.modes.base import MODES


def enter(game: Game) -> None:
    """Updates its player's rows on the boards that a game counts for, as the game ends."""
    if game.is_over and not game.voided:
        update(game.player_id, game.mode.boards(game), [game])


def enter_rating(player_id: int) -> None:
    update(player_id, [RATINGS])


def update(player_id: int, boards: Sequence[Leaderboard], games: Sequence[Game] = ()) -> None:
    """Inside a transaction, brings one player's rows on these boards up to date."""
    if not boards or not _lock_if_listed(player_id):
        return
    stored = Standing.objects.filter(player=player_id)
    held = dict(stored.filter(board__in=_keys(boards)).values_list("board", "merit"))
    rows = [
        row
        for board in boards
        for row in _rows(board, player_id, games)
        if not board.keeps_best or row.board not in held or row.merit > held[row.board]
    ]
    outdated = {*(row.board for row in rows), *_keys(b for b in boards if not b.keeps_best)}
    stored.filter(board__in=outdated).delete()
    Standing.objects.bulk_create(rows)
    _announce(outdated)


@transaction.atomic
def rebuild(player: Player) -> None:
    """Recomputes all of a player's rows, as after a sign-up, a ban or a voided result."""
    is_listed = _lock_if_listed(player.pk)
    old = Standing.objects.filter(player=player)
    _announce(old.values_list("board", flat=True))
    old.delete()
    if not is_listed:
        return
    ended = player.games.filter(voided=False).exclude(status=Status.PLAYING).order_by("ended_at")
    by_board = defaultdict(list)
    for kind, mode in MODES.items():
        for game in mode.results(ended.filter(kind=kind)):
            for board in mode.boards(game):
                by_board[board].append(game)
    rows = [row for board, games in by_board.items() for row in _rows(board, player.pk, games)]
    Standing.objects.bulk_create(rows)
    _announce(row.board for row in rows)


def lapse_streaks() -> None:
    """No event marks the end of a streak, so this runs before the streak board is read."""
    lapsed = Standing.objects.filter(lapses_on__lte=timezone.localdate())
    if lapsed.exists():
        lapsed.update(streak=0, merit=F("best_streak"), lapses_on=None)


def _rows(board: Leaderboard, player_id: int, games: Sequence[Game]) -> list[Standing]:
    """The player's row on the board with programs, and on the one without."""
    row = board.standing(player_id, games)
    if row is None:
        return []
    people = board.including_programs(False)
    if row.via_api:
        return [row, *filter(None, [people.standing(player_id, games)])]
    same = copy(row)
    same.board = people.key
    return [row, same]


def _keys(boards: Iterable[Leaderboard]) -> list[str]:
    return [board.including_programs(each).key for board in boards for each in (True, False)]


def _lock_if_listed(player_id: int) -> bool:
    """Whether the player may be on a board. The lock serialises all changes to their rows."""
    player = Player.objects.select_for_update(no_key=True).get(pk=player_id)
    return player.is_active and not player.is_guest


def _announce(boards: Iterable[str]) -> None:
    for board in boards:
        transaction.on_commit(partial(broadcast.publish, broadcast.board_topic(board)))
