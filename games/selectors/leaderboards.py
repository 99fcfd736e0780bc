from typing import NamedTuple

from django.db.models import Count, QuerySet

from accounts.models import Player
from games.models import Leaderboard, Standing

PAGE_SIZE = 50
BUCKET_WIDTH = 50
BUCKETS = 15  # the best score there can be is 745

# Only the columns that a row shows: loading them all would take longer than the query.
_AS_SHOWN = Standing.objects.select_related("player", "game").only(
    *("merit", "score", "via_api", "streak", "best_streak", "rating"),
    *(f"player__{name}" for name in ("username", "is_bot", "is_guest", "is_active")),
    *(f"game__{name}" for name in ("public_id", "status", "secret_until")),
    *(f"game__{name}" for name in ("home", "score", "ms", "moves")),
)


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
    ordered = _on(board).order_by("-merit", "pk")
    # The offset is applied on the index alone, before any join.
    wanted = ordered[start : start + size + 1].values("pk")
    found = list(_AS_SHOWN.filter(pk__in=wanted).order_by("-merit", "pk"))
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
    standings = _on(board, _AS_SHOWN).filter(player=player)
    return next((_ranked(board, standing) for standing in standings), None)


def size_of(board: Leaderboard) -> int:
    return _on(board).count()


def left_off(board: Leaderboard) -> bool:
    """Whether this board hides rows that were played via the API."""
    everyone = _on(board.including_programs(True))
    return not board.via_api and everyone.filter(via_api=True).exists()


def rank_of(board: Leaderboard, merit: int) -> int:
    """Equal results share a rank."""
    return _on(board).filter(merit__gt=merit).count() + 1


def behind(board: Leaderboard, merit: int) -> int:
    return _on(board).filter(merit__lt=merit).count()


def bucket_of(score: int) -> int:
    return max(score, 0) // BUCKET_WIDTH


def histogram(board: Leaderboard) -> list[int]:
    """How many scores fall in each bucket. Scores below zero count in the first."""
    counts = [0] * BUCKETS
    for score, count in _on(board).values_list("score").annotate(count=Count("*")):
        counts[bucket_of(score)] += count
    return counts


def _ranked(board: Leaderboard, standing: Standing) -> Row:
    return Row(rank_of(board, standing.merit), standing)


def _on(board: Leaderboard, rows: QuerySet[Standing] | None = None) -> QuerySet[Standing]:
    rows = (Standing.objects if rows is None else rows).filter(board=board.key)
    return rows if board.scope is None else rows.filter(player__in=board.scope)
