"""Counts a whole board's rows from its tallies. Raw SQL: the ORM would take most of the time."""

from itertools import pairwise

from accounts.prepared import rows
from games.models.tally import MERIT_LEVELS, SCORE_LEVEL, Tally

_LEVEL = f"FROM {Tally._meta.db_table} WHERE board = %s AND level = %s"
_SUM = f"(SELECT coalesce(sum(count), 0) {_LEVEL} AND key BETWEEN %s AND %s)"
_TOP, _FAR = MERIT_LEVELS[0], 2**62


def size(board: str) -> int:
    return _total(board, [(_TOP, -_FAR, _FAR)])


def above(board: str, merit: int) -> int:
    return _total(board, [(level, key + 1, last) for level, _, key, last in _path(merit)])


def below(board: str, merit: int) -> int:
    return _total(board, [(level, first, key - 1) for level, first, key, _ in _path(merit)])


def scores(board: str) -> list[tuple[int, int]]:
    """Each score, and how many rows have it."""
    return rows(f"SELECT key, count {_LEVEL}", board, SCORE_LEVEL)


def _path(merit: int) -> list[tuple[int, int, int, int]]:
    """Each level, with the merit's key between the first and last that share its coarser key."""
    path = [(_TOP, -_FAR, merit >> _TOP, _FAR)]
    for coarser, level in pairwise(MERIT_LEVELS):
        key, mask = merit >> level, 2 ** (coarser - level) - 1
        path.append((level, key & ~mask, key, key | mask))
    return path


def _total(board: str, ranges: list[tuple[int, int, int]]) -> int:
    values = [value for each in ranges for value in (board, *each)]
    [(total,)] = rows(f"SELECT {' + '.join([_SUM] * len(ranges))}", *values)
    return int(total)
