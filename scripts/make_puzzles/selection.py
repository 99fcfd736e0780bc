"""Chooses the puzzles to ship, so that each length and each theme has enough."""

from collections import Counter
from collections.abc import Iterable

from games.puzzles.rules.puzzle import Puzzle

# By `card_moves`, which is None for an ending.
_WANTED = {None: 350, 2: 350, 3: 800, 4: 850, 5: 600, 6: 350, 7: 150, 8: 50}
_WANTED_OF_A_THEME = 200


def chosen(stages: Iterable[list[Puzzle]]) -> list[Puzzle]:
    """At most one from each stage of a game, since those share their columns."""
    puzzles: dict[str, Puzzle] = {}
    counts: Counter[object] = Counter()

    def shortfall(puzzle: Puzzle) -> float:
        shares = [counts[theme] / _WANTED_OF_A_THEME for theme in puzzle.themes]
        return 1 - min(counts[puzzle.card_moves] / _WANTED[puzzle.card_moves], *shares)

    for stage in stages:
        best = max(stage, key=shortfall)
        if shortfall(best) > 0 and best.id not in puzzles:
            puzzles[best.id] = best
            counts.update([best.card_moves, *best.themes])
    return list(puzzles.values())
