"""Moves a player's rating, and the puzzle's, after a rated attempt."""

from functools import partial

from django.utils import timezone

from accounts.models import Player
from games.models import Puzzler, PuzzleRating
from games.models.daily import today
from games.puzzles.queries.ratings import difficulty_of, skill_of
from games.puzzles.rules.puzzle import Puzzle
from games.puzzles.rules.ratings import difficulty_after, skill_after
from games.puzzles.services.listing import update_board


def rate(player: Player, puzzle: Puzzle, *, solved: bool, via_api: bool) -> tuple[int, int]:
    """Returns the player's new rating, and its change. Call it with the player locked."""
    before, difficulty = skill_of(player.pk), difficulty_of(puzzle)
    after = skill_after(before, difficulty, solved=solved)
    changes = after._asdict() | {"rated_at": timezone.now()}
    if via_api:  # one such attempt marks the whole rating
        changes["via_api"] = True
    puzzler, _ = Puzzler.objects.update_or_create(player=player, defaults=changes)
    update_board(player.pk)

    is_trusted = not (player.is_guest or player.is_bot or puzzler.via_api or puzzler.is_unlisted)
    moved = partial(
        difficulty_after,
        first_rating=puzzle.first_rating,
        skill=before,
        solved=solved,
        is_trusted=is_trusted,
        today=today(),
    )
    if moved(difficulty) != difficulty:
        # Another player may be moving it too, so it is read again under a lock.
        rows = PuzzleRating.objects.select_for_update()
        rows.get_or_create(puzzle=puzzle.id, defaults=difficulty._asdict())
        rows.filter(puzzle=puzzle.id).update(**moved(difficulty_of(puzzle))._asdict())
    return after.rating, after.rating - before.rating
