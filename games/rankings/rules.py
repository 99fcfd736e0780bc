"""The two orders in which results rank. Each gives a merit: a sort key, higher being better.

Both put cards home first, so a win beats any loss. They differ in what decides the rest, because a
race is a contest of speed and a board is a contest of score.
"""

from games.engine import CARDS

# Wider than any time and any score that a log can reach. Standings store merits, and the levels in
# models/rankings.py depend on these widths.
_MS_SPAN = 2**32
_SCORE_SPAN = 2**23


def by_score(home: int, score: int, ms: int) -> int:
    """Cards home, then score, then the shorter time. For boards, the daily and leagues."""
    return (home * _SCORE_SPAN + score) * _MS_SPAN - ms


def by_speed(home: int, score: int, ms: int) -> int:
    """Winners by time alone, and the rest by cards home, then score. For races and tournaments."""
    return by_score(home, 0, ms) if home == len(CARDS) else by_score(home, score, 0)
