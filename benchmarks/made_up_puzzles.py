"""The rows of a long history of puzzles, without playing them."""

from datetime import timedelta
from random import Random

from django.utils import timezone

from accounts.models import Player
from games.models import Puzzler, PuzzleRating, PuzzleResult
from games.puzzles.rules.catalogue import catalogue

ATTEMPTS = 10_000


def give_puzzle_history(player: Player, unseen_share: float = 0) -> None:
    """10,000 attempts, spread over the puzzles, of which a third are failed and due again. Play has
    moved every puzzle's rating."""
    rng, now = Random(1), timezone.now()
    seen = rng.sample(list(catalogue()), round(len(catalogue()) * (1 - unseen_share)))
    PuzzleResult.objects.bulk_create(
        PuzzleResult(
            player=player,
            puzzle=puzzle,
            attempts=len(range(index, ATTEMPTS, len(seen))),
            first_at=now - timedelta(days=100, minutes=index),
            first_solved=bool(index % 3),
            rating=1400,
            last_at=now - timedelta(minutes=rng.randrange(10**5)),
            last_solved=bool(index % 3),
            due_at=None if index % 3 else now,
        )
        for index, puzzle in enumerate(seen)
    )
    Puzzler.objects.create(player=player, rating=1400, sigma=60, attempts=len(seen))
    PuzzleRating.objects.bulk_create(
        [PuzzleRating(id, each.first_rating + 10, 60) for id, each in catalogue().items()],
        ignore_conflicts=True,
    )
