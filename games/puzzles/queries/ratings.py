"""Players' and puzzles' ratings, as they stand."""

from games.models import Puzzler, PuzzleRating, WithdrawnPuzzle
from games.puzzles.rules.catalogue import catalogue
from games.puzzles.rules.puzzle import Puzzle
from games.puzzles.rules.ratings import Difficulty, Skill


def skill_of(player_id: int | None) -> Skill:
    """With no player, it is a newcomer's."""
    return Skill(*Puzzler.objects.filter(pk=player_id).values_list(*Skill._fields).first() or ())


def difficulty_of(puzzle: Puzzle) -> Difficulty:
    moved = PuzzleRating.objects.filter(pk=puzzle.id).values_list(*Difficulty._fields).first()
    return Difficulty(*moved) if moved else Difficulty(puzzle.first_rating)


def all_ratings() -> dict[str, int]:
    """By id, the rating of every puzzle."""
    moved = dict(PuzzleRating.objects.values_list("puzzle", "rating"))
    return {id: moved.get(id, puzzle.first_rating) for id, puzzle in catalogue().items()}


def ratings_to_deal() -> dict[str, int]:
    """Those of the puzzles that are not withdrawn."""
    withdrawn = set(WithdrawnPuzzle.objects.values_list("puzzle", flat=True))
    return {id: rating for id, rating in all_ratings().items() if id not in withdrawn}
