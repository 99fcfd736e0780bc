"""Moves a guest's games to the existing account that they log in to."""

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import Player
from accounts.services import lock_player
from games.common.batches import delete_in_batches, in_batches
from games.engine import Status
from games.models import Game, Kind, Source
from games.models.mode import mode_of
from games.play.services.guests import remember_guest
from games.play.signals import guest_merged

# An untouched deal is deleted with the guest, unless they typed it or chose it from a replay.
_UNTOUCHED = Q(kind=Kind.SOLO, moves=0) & ~Q(source__in=[Source.TYPED, Source.PRACTICE])


def move_history(guest: Player, account: Player) -> None:
    """Does the bulk of `move_the_rest` beforehand, in short transactions."""
    past = guest.games.exclude(status=Status.PLAYING)
    past = past.filter(Q(race=None) | Q(race__finished_at__isnull=False))
    for batch in in_batches(list(past.exclude(_UNTOUCHED).values_list("pk", flat=True)), most=500):
        with transaction.atomic():
            _move_games(guest.games.filter(pk__in=batch), guest, account)
    delete_in_batches(past.filter(_UNTOUCHED))


def move_the_rest(guest: Player, account: Player) -> None:
    """Call it in the transaction that deletes the guest."""
    _move_games(guest.games.exclude(_UNTOUCHED), guest, account)
    remember_guest(guest.pk, account)
    guest_merged.send(Player, guest=guest, account=account)


def _move_games(games: QuerySet[Game], guest: Player, account: Player) -> None:
    # Games are locked before the player, in the order that a move takes those locks.
    kinds = set(games.select_for_update().order_by("pk").values_list("kind", flat=True))
    lock_player(account)  # so that it starts no game meanwhile
    for kind in sorted(kinds):
        mode_of(kind).on_merge(games.filter(kind=kind), guest, account)
    games.update(player=account)
