"""What a guest brings along when they log in to an existing account."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import Player
from accounts.services import change_preferences, lock_player
from games.engine import Status
from games.models import Game, Kind, Source
from games.services import clearing, play, standings
from games.services.events.entries import bring_entries
from games.services.former_guests import remember_guest
from games.services.sweeps import in_batches

# An untouched deal is deleted with the guest, unless they typed it or chose it from a replay.
_UNTOUCHED = Q(kind=Kind.SOLO, moves=0) & ~Q(source__in=[Source.TYPED, Source.PRACTICE])


def move_history(guest: Player, account: Player) -> None:
    """Does the bulk of `move_the_rest` beforehand, in short transactions."""
    bring_entries(guest, account)
    past = guest.games.exclude(status=Status.PLAYING)
    past = past.filter(Q(race=None) | Q(race__finished_at__isnull=False))
    seated = account.seats.filter(track__isnull=True).values("race")
    for batch in in_batches(list(past.exclude(_UNTOUCHED).values_list("pk", flat=True)), most=500):
        with transaction.atomic():
            _move_games(guest.games.filter(pk__in=batch), account)
            seats = guest.seats.filter(game__in=batch)
            seats.exclude(race__in=seated, track__isnull=True).update(player=account)
    clearing.delete_in_batches(past.filter(_UNTOUCHED))


def move_the_rest(guest: Player, account: Player) -> None:
    """Call it in the transaction that deletes the guest."""
    # Nobody holds two seats in a race, or two entries in an event, so the guest's is given up.
    seated = account.seats.filter(track__isnull=True).values("race")
    second = Q(race__in=seated) | Q(round__isnull=False)
    for game in guest.games.filter(second, status=Status.PLAYING):
        play.resign(game)
    _move_games(guest.games.exclude(_UNTOUCHED), account)
    guest.seats.exclude(race__in=seated, track__isnull=True).update(player=account)
    guest.rulings.update(player=account)
    _add_preferences(guest, account)
    remember_guest(guest.pk, account)
    standings.rebuild(account)


def _move_games(games: QuerySet[Game], account: Player) -> None:
    """Solo games keep their rank, and so does a daily that the account has not attempted. Any
    other is unranked, or one could climb the ladder as guests and bring only the good runs."""
    list(games.select_for_update().order_by("pk").values("pk"))  # games first, as a move locks them
    lock_player(account)  # so that it starts no daily meanwhile
    attempted = account.games.filter(source=Source.DAILY, daily__isnull=False).values("daily")
    keeps_rank = Q(kind=Kind.SOLO) | (Q(kind=Kind.DAILY) & ~Q(daily__in=attempted))
    games.exclude(keeps_rank).update(ranked=False)
    games.update(player=account)


def _add_preferences(guest: Player, account: Player) -> None:
    """The account's own choices stand."""
    new = {key: value for key, value in guest.preferences.items() if key not in account.preferences}
    with suppress(ValueError):  # together they are too large to store
        change_preferences(account, new)
