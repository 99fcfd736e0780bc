"""The solver's result types. The web process imports this, so it must not load Numba or NumPy."""

from enum import StrEnum
from typing import NamedTuple

from games.engine import Move


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"  # proved
    UNKNOWN = "unknown"  # out of time or memory


class Solution(NamedTuple):
    verdict: Verdict
    line: tuple[Move, ...] = ()  # the draws and card moves that win; empty unless winnable


class Difficulty(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
