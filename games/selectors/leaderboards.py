from typing import NamedTuple

from django.db.models import Count, QuerySet

from accounts import prepared
from accounts.models import Player
from games.models import Leaderboard, Standing
from games.selectors import board_rows, tallies

PAGE_SIZE = 50
BUCKET_WIDTH = 50
BUCKETS = 15  # the best score there can be is 745

_HAS_PROGRAMS = f"SELECT 1 FROM {Standing._meta.db_table} WHERE board = %s AND via_api LIMIT 1"


class Row(NamedTuple):
    rank: int
    standing: Standing


class Page(NamedTuple):
    number: int
    rows: list[Row]
    has_next: bool
    mine: Row | None
    board: Leaderboard = Leaderboard("")  # the default is for callers written before it was added


def page_of(board: Leaderboard, number: int, viewer: Player | None, size: int = PAGE_SIZE) -> Page:
    start = (number - 1) * size
    if board.scope is None:
        found = board_rows.sliced(board.key, start, size + 1)
    else:
        found = _shown(_on(board).order_by("-merit", "pk")[start : start + size + 1])
    rows: list[Row] = []
    for place, standing in enumerate(found[:size], start + 1):
        if rows and standing.merit == rows[-1].standing.merit:
            rows.append(Row(rows[-1].rank, standing))
        else:  # the first of a page may tie with the page before
            rows.append(Row(place, standing) if rows or not start else _ranked(board, standing))
    mine = row_of(board, viewer) if viewer else None
    return Page(number, rows, len(found) > size, mine, board)


def row_of(board: Leaderboard, player: Player) -> Row | None:
    if player.is_guest:
        return None
    if board.scope is None:
        standings = board_rows.held_by(board.key, player.pk)
    else:
        standings = _shown(_on(board).filter(player=player))
    return next((_ranked(board, standing) for standing in standings), None)


def size_of(board: Leaderboard) -> int:
    return tallies.size(board.key) if board.scope is None else _on(board).count()


def left_off(board: Leaderboard) -> bool:
    """Whether this board hides rows that were played via the API."""
    if board.via_api:
        return False
    everyone = board.including_programs(True)
    if board.scope is not None:
        return _on(everyone).filter(via_api=True).exists()
    return bool(prepared.rows(_HAS_PROGRAMS, everyone.key))


def rank_of(board: Leaderboard, merit: int) -> int:
    """Equal results share a rank."""
    if board.scope is None:
        return tallies.above(board.key, merit) + 1
    return _on(board).filter(merit__gt=merit).count() + 1


def behind(board: Leaderboard, merit: int) -> int:
    if board.scope is None:
        return tallies.below(board.key, merit)
    return _on(board).filter(merit__lt=merit).count()


def bucket_of(score: int) -> int:
    return max(score, 0) // BUCKET_WIDTH


def histogram(board: Leaderboard) -> list[int]:
    """How many scores fall in each bucket. Scores below zero count in the first."""
    counts = [0] * BUCKETS
    if board.scope is None:
        scores = tallies.scores(board.key)
    else:
        scores = list(_on(board).values_list("score").annotate(count=Count("*")))
    for score, count in scores:
        counts[bucket_of(score)] += count
    return counts


def _ranked(board: Leaderboard, standing: Standing) -> Row:
    return Row(rank_of(board, standing.merit), standing)


def _shown(standings: QuerySet[Standing]) -> list[Standing]:
    return board_rows.with_ids(list(standings.values_list("pk", flat=True)))


def _on(board: Leaderboard) -> QuerySet[Standing]:
    """The rows of a board that has a scope. Tallies are of whole boards, so these are counted."""
    assert board.scope is not None
    return Standing.objects.filter(board=board.key, player__in=board.scope)
