"""Counts a whole board's rows from its tallies. Raw SQL: the ORM would take most of the time."""

from itertools import pairwise

from accounts.prepared import rows
from games.models.tally import MERIT_LEVELS, SCORE_LEVEL, Tally

_LEVEL = f"FROM {Tally._meta.db_table} WHERE board = %s AND level = %s"
_SUM = f"(SELECT coalesce(sum(count), 0) {_LEVEL} AND key BETWEEN %s AND %s)"
_TOP, _MAX_KEY = MERIT_LEVELS[0], 2**62


def size(board: str) -> int:
    return _total(board, [(_TOP, -_MAX_KEY, _MAX_KEY)])


def above(board: str, merit: int) -> int:
    return _total(board, [(level, key + 1, last) for level, _, key, last in _key_ranges(merit)])


def below(board: str, merit: int) -> int:
    return _total(board, [(level, first, key - 1) for level, first, key, _ in _key_ranges(merit)])


def scores(board: str) -> list[tuple[int, int]]:
    """Each score, and how many rows have it."""
    return rows(f"SELECT key, count {_LEVEL}", board, SCORE_LEVEL)


def _key_ranges(merit: int) -> list[tuple[int, int, int, int]]:
    """(level, first, key, last) for each level: the merit's key there, and the range of keys that
    share its key at the coarser level before."""
    path = [(_TOP, -_MAX_KEY, merit >> _TOP, _MAX_KEY)]
    for coarser, level in pairwise(MERIT_LEVELS):
        key, mask = merit >> level, 2 ** (coarser - level) - 1
        path.append((level, key & ~mask, key, key | mask))
    return path


def _total(board: str, ranges: list[tuple[int, int, int]]) -> int:
    values = [value for each in ranges for value in (board, *each)]
    [(total,)] = rows(f"SELECT {' + '.join([_SUM] * len(ranges))}", *values)
    return int(total)
