"""Deals a player's next puzzle, their streak's, and one that they failed."""

from random import Random

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from accounts.services import lock_player
from games.common.errors import NotFoundError, first_or_404
from games.models import OpenPuzzle, PuzzleStreak, WithdrawnPuzzle
from games.puzzles.queries.puzzles import open_puzzles, open_streak, seen_by, to_retry
from games.puzzles.queries.ratings import ratings_to_deal, skill_of
from games.puzzles.reasons import PuzzleReason
from games.puzzles.rules import choice
from games.puzzles.rules.catalogue import catalogue
from games.puzzles.rules.puzzle import Puzzle
from games.puzzles.rules.themes import PuzzleTheme
from games.puzzles.services.daily import todays_puzzle

_rng = Random()


def deal_next(player: Player, theme: PuzzleTheme | None) -> OpenPuzzle:
    """The one that is open for this theme, or else a rated open one that fits it, or a new one.

    A link to a theme must work while another puzzle is open, so each theme may have one. None can
    be discarded, so changing theme only puts a puzzle off.
    """
    if found := _open_for(list(open_puzzles(player.pk)), theme):
        return found
    # The long reads come first, since on SQLite a transaction holds up every other writer.
    ratings = {id: rating for id, rating in ratings_to_deal().items() if _fits(id, theme)}
    held, seen = _held_by(player), seen_by(player.pk)
    ratings = _candidates(ratings, held)
    if unseen := _without(ratings, set(seen)):
        chosen = choice.next_puzzle(unseen, skill_of(player.pk), _rng, seen[-choice.RECENT :])
    else:
        chosen = choice.freshest(ratings, seen, _rng)
    with transaction.atomic():
        lock_player(player)
        opened = list(open_puzzles(player.pk))
        if found := _open_for(opened, theme):  # another request has just dealt one
            return found
        is_rated = (
            chosen not in {*held, *(each.puzzle for each in opened)}
            and not player.puzzleresult_set.filter(puzzle=chosen).exists()
        )
        player.openpuzzle_set.exclude(pk__in=[each.pk for each in opened]).delete()  # withdrawn
        return player.openpuzzle_set.create(theme=theme or "", puzzle=chosen, is_rated=is_rated)


def deal_streak(player: Player) -> PuzzleStreak:
    """The open streak or a new one, with a puzzle waiting."""
    before = open_streak(player.pk)
    if before and _is_waiting(before):
        return before
    ratings, seen = _candidates(ratings_to_deal(), _held_by(player)), seen_by(player.pk)
    with transaction.atomic():
        lock_player(player)
        streak = open_streak(player.pk) or PuzzleStreak(player=player)
        if not _is_waiting(streak):
            streak.puzzle = choice.streak_puzzle(ratings, streak.rating, seen, _rng)
            streak.rating = max(streak.rating, ratings[streak.puzzle])
            streak.save()
        return streak


def deal_retry(player: Player) -> Puzzle:
    """The one that has been due the longest."""
    due = to_retry(player.pk).filter(due_at__lte=timezone.now())
    return catalogue()[first_or_404(due, PuzzleReason.NONE_DUE).puzzle]


def _open_for(opened: list[OpenPuzzle], theme: PuzzleTheme | None) -> OpenPuzzle | None:
    dealt_for_it = [each for each in opened if each.theme == (theme or "")]
    fitting = [each for each in opened if each.is_rated and _fits(each.puzzle, theme)]
    return next(iter(dealt_for_it + fitting), None)


def _fits(puzzle_id: str, theme: PuzzleTheme | None) -> bool:
    return theme is None or theme in catalogue()[puzzle_id].themes


def _is_waiting(streak: PuzzleStreak) -> bool:
    return bool(streak.puzzle) and not WithdrawnPuzzle.objects.filter(pk=streak.puzzle).exists()


def _held_by(player: Player) -> set[str]:
    """The puzzles that are already before the player, in one way or another."""
    streaks = player.puzzlestreak_set.filter(is_over=False)
    return {
        todays_puzzle().puzzle,
        *player.openpuzzle_set.values_list("puzzle", flat=True),
        *streaks.values_list("puzzle", flat=True),
    }


def _candidates(ratings: dict[str, int], held: set[str]) -> dict[str, int]:
    """Leaves out the held ones, unless there are no others."""
    if not ratings:
        raise NotFoundError(PuzzleReason.NONE_TO_DEAL)
    return _without(ratings, held) or ratings


def _without(ratings: dict[str, int], ids: set[str]) -> dict[str, int]:
    return {id: rating for id, rating in ratings.items() if id not in ids}
