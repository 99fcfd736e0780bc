"""Gives a guest's puzzles and lessons to the account that they log in to."""

from django.db.models import QuerySet

from accounts.models import Player
from accounts.services import lock_player
from games.models import DailyPuzzleResult, LessonDone, Puzzler, PuzzleResult
from games.puzzles.queries.puzzles import open_streak
from games.puzzles.queries.ratings import skill_of
from games.puzzles.services.attempts import keep_record_streaks


def merge_puzzles(guest: Player, account: Player) -> None:
    """Where both have a result, the account's stands. Call it in the transaction that deletes the
    guest, which deletes what is left."""
    lock_player(account)
    lock_player(guest)
    _merge_ratings(guest, account)
    # Or trying the account's open puzzle as a guest would be a way to be rid of it, unrated.
    owed = account.openpuzzle_set.filter(is_rated=True).values("puzzle")
    _move(PuzzleResult.objects.exclude(puzzle__in=owed), "puzzle", guest, account)
    _move(DailyPuzzleResult.objects.all(), "daily", guest, account)
    _move(LessonDone.objects.all(), "slug", guest, account)

    if open_streak(account.pk):
        guest.puzzlestreak_set.update(is_over=True, puzzle="")
    guest.puzzlestreak_set.filter(puzzle__in=owed).update(puzzle="")
    guest.puzzlestreak_set.update(player=account)
    keep_record_streaks(account)

    if not account.openpuzzle_set.exists():
        seen = account.puzzleresult_set.values("puzzle")
        guest.openpuzzle_set.exclude(puzzle__in=seen).update(player=account)


def _merge_ratings(guest: Player, account: Player) -> None:
    """Two ratings cannot be added up, so one stays, and the other's attempts become unrated. The
    guest's replaces only a provisional one that rests on fewer attempts."""
    theirs, own = skill_of(guest.pk), skill_of(account.pk)
    is_replaced = own.is_provisional and theirs.attempts > own.attempts
    (account if is_replaced else guest).puzzleresult_set.update(rating=None, change=0)
    if is_replaced:
        kept = Puzzler.objects.get(player=guest)
        if replaced := Puzzler.objects.filter(player=account).first():
            kept.via_api |= replaced.via_api
            kept.is_unlisted |= replaced.is_unlisted
        kept.player = account
        kept.save()


def _move(
    rows: QuerySet[PuzzleResult | DailyPuzzleResult | LessonDone],
    field: str,
    guest: Player,
    account: Player,
) -> None:
    """Moves the guest's rows, but for those whose `field` the account already has a row for."""
    taken = rows.filter(player=account).values(field)
    rows.filter(player=guest).exclude(**{f"{field}__in": taken}).update(player=account)
