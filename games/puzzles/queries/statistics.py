"""How the puzzles fare with players, for operators."""

from typing import NamedTuple

from django.db.models import Avg, Count, F, Q

from games.models import PuzzleResult, WithdrawnPuzzle
from games.puzzles.queries.ratings import all_ratings
from games.puzzles.rules.catalogue import catalogue
from games.puzzles.rules.puzzle import Puzzle


class RatedPuzzle(NamedTuple):
    puzzle: Puzzle
    rating: int


class PuzzleStatistics(NamedTuple):
    puzzle: Puzzle
    rating: int
    is_withdrawn: bool
    players: int = 0
    solved: int = 0  # at the first attempt
    mean_rating: float | None = None  # of those who were rated, from before their attempt


def puzzles_matching(text: str) -> list[RatedPuzzle]:
    """By id, link or theme, or all. Those that play has moved furthest come first."""
    word = text.strip().partition("?")[0].rstrip("/").rpartition("/")[2]
    ratings = all_ratings()
    found = [
        RatedPuzzle(puzzle, ratings[puzzle.id])
        for puzzle in catalogue().values()
        if not word or word == puzzle.id or word in puzzle.themes
    ]
    return sorted(found, key=lambda each: -abs(each.rating - each.puzzle.first_rating))


def statistics_of(puzzles: list[RatedPuzzle]) -> list[PuzzleStatistics]:
    ids = [puzzle.id for puzzle, _ in puzzles]
    withdrawn = set(WithdrawnPuzzle.objects.filter(pk__in=ids).values_list("pk", flat=True))
    results = PuzzleResult.objects.filter(puzzle__in=ids).values_list("puzzle")
    sums = results.annotate(
        players=Count("*"),
        solved=Count("pk", filter=Q(first_solved=True)),
        mean_rating=Avg(F("rating") - F("change")),
    )
    by_id = {row[0]: row[1:] for row in sums}
    return [
        PuzzleStatistics(puzzle, rating, puzzle.id in withdrawn, *by_id.get(puzzle.id, ()))
        for puzzle, rating in puzzles
    ]
