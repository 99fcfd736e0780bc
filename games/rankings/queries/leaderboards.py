"""Reads a board: a page of rows, a player's rank, and the histogram of scores."""

from bisect import bisect_right
from typing import NamedTuple

from django.db.models import QuerySet

from accounts.models import Player
from games.models import Standing
from games.rankings.board import Leaderboard
from games.rankings.queries.board_rows import FilteredRows, rows_of

PAGE_SIZE = 50
BUCKET_WIDTH = 50
BUCKETS = 15  # the best score there can be is 745


class RankedRow(NamedTuple):
    rank: int
    standing: Standing


class BoardPage(NamedTuple):
    number: int
    rows: list[RankedRow]
    has_next: bool
    mine: RankedRow | None
    board: Leaderboard


class GroupTop(NamedTuple):
    """The first rows of a board within a group, and what it takes to rank any other member."""

    page: BoardPage
    merits: list[int]  # of the whole group, the lowest first

    def seen_by(self, member: Player) -> BoardPage:
        own = rows_of(self.page.board.within(None)).of_player(member.pk) if self.merits else []
        if not own:
            return self.page
        above = len(self.merits) - bisect_right(self.merits, own[0].merit)
        return self.page._replace(mine=RankedRow(above + 1, own[0]))


def top_of(board: Leaderboard, group: QuerySet[Player], size: int) -> GroupTop:
    page, rows = page_of(board.within(group), 1, None, size), rows_of(board.within(group))
    assert isinstance(rows, FilteredRows)
    shown = [row.standing.merit for row in page.rows]
    merits = rows.standings.values_list("merit", flat=True) if page.has_next else shown
    return GroupTop(page, sorted(merits))


def page_of(
    board: Leaderboard, number: int, viewer: Player | None, size: int = PAGE_SIZE
) -> BoardPage:
    start = (number - 1) * size
    found = rows_of(board).sliced(start, size + 1)
    rows: list[RankedRow] = []
    for place, standing in enumerate(found[:size], start + 1):
        if rows and standing.merit == rows[-1].standing.merit:
            rows.append(RankedRow(rows[-1].rank, standing))
        elif start and not rows:  # it may tie with the last row of the page before
            rows.append(_ranked(board, standing))
        else:
            rows.append(RankedRow(place, standing))
    has_next = len(found) > size
    mine = next((row for row in rows if viewer and row.standing.player_id == viewer.pk), None)
    if viewer and mine is None and (start or has_next):  # it may be on another page
        mine = row_of(board, viewer)
    return BoardPage(number, rows, has_next, mine, board)


def row_of(board: Leaderboard, player: Player) -> RankedRow | None:
    found = [] if player.is_guest else rows_of(board).of_player(player.pk)
    return _ranked(board, found[0]) if found else None


def size_of(board: Leaderboard) -> int:
    return rows_of(board).size()


def hides_programs(board: Leaderboard) -> bool:
    """Whether this board hides rows that were played via the API."""
    return not board.via_api and rows_of(board.including_programs(True)).has_programs()


def rank_of(board: Leaderboard, merit: int) -> int:
    """Equal results share a rank."""
    return rows_of(board).above(merit) + 1


def count_below(board: Leaderboard, merit: int) -> int:
    return rows_of(board).below(merit)


def bucket_of(score: int) -> int:
    return max(score, 0) // BUCKET_WIDTH


def histogram(board: Leaderboard) -> list[int]:
    """How many scores fall in each bucket. Scores below zero count in the first."""
    counts = [0] * BUCKETS
    for score, count in rows_of(board).scores():
        counts[bucket_of(score)] += count
    return counts


def _ranked(board: Leaderboard, standing: Standing) -> RankedRow:
    return RankedRow(rank_of(board, standing.merit), standing)
