"""Guests: the limit on new ones, and what becomes of their games and their id.

A guest's row is deleted when they log in to an account, or have been idle for long, as one who
plays only offline seems to be. Their offline games must still reach them, and nobody else, so a
`FormerGuest` maps the old id to the player that they are now.
"""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import Player
from accounts.services import lock_player
from games.common.batches import delete_in_batches, in_batches
from games.common.rates import Rate
from games.engine import Status
from games.models import FormerGuest, Game, Kind, Source
from games.models.mode import mode_of
from games.play.reasons import GameReason
from games.play.signals import guest_merged

MOST_FORMER_GUESTS = 100  # for each player, who may leave one behind at every login

new_guests = Rate("guests", 600, 3600, GameReason.MANY_GUESTS)  # by address: fits an office

# An untouched deal is deleted with the guest, unless they typed it or chose it from a replay.
_UNTOUCHED = Q(kind=Kind.SOLO, moves=0) & ~Q(source__in=[Source.TYPED, Source.PRACTICE])


def remember_guest(guest_id: int, successor: Player) -> None:
    FormerGuest.objects.filter(player=guest_id).update(player=successor)
    FormerGuest.objects.get_or_create(guest_id=guest_id, defaults={"player": successor})
    oldest = successor.former_guests.order_by("-pk")[MOST_FORMER_GUESTS:]
    FormerGuest.objects.filter(pk__in=oldest).delete()


def former_guests_of(player: Player) -> list[int]:
    return list(player.former_guests.values_list("guest_id", flat=True))


def cleared_guest_in(session: SessionBase) -> int | None:
    """The id of the deleted player whom this session still names, if any."""
    named = session.get(SESSION_KEY)
    return int(named) if named and not Player.objects.filter(pk=named).exists() else None


def move_history(guest: Player, account: Player) -> None:
    """At a login, does the bulk of `move_the_rest` beforehand, in short transactions."""
    past = guest.games.exclude(status=Status.PLAYING)
    past = past.filter(Q(race=None) | Q(race__finished_at__isnull=False))
    for batch in in_batches(list(past.exclude(_UNTOUCHED).values_list("pk", flat=True)), most=500):
        with transaction.atomic():
            _move_games(guest.games.filter(pk__in=batch), guest, account)
    delete_in_batches(past.filter(_UNTOUCHED))


def move_the_rest(guest: Player, account: Player) -> None:
    """Gives the account the guest's games. Call it in the transaction that deletes the guest."""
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
