"""Signal receivers: what follows from the end of a game, or from a change to a player."""

from functools import partial
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Q
from django.db.models.signals import post_delete, post_save, pre_delete
from django.dispatch import receiver
from knox.models import AuthToken

from accounts.models import Player
from accounts.signals import (
    guest_logged_in,
    guest_logging_in,
    guest_signed_up,
    player_leaving,
    player_renamed,
)
from games import broadcast
from games.engine import Status
from games.models import Event, Game, Kind, Source, Standing
from games.modes.base import mode_of
from games.services import clearing, flags, play, standings, wording
from games.services.clubs import hand_on_clubs
from games.services.events.changes import touch
from games.services.events.entries import bring_entries
from games.services.races.results import announce, finish_if_done
from games.services.races.rooms import leave_all_lobbies
from games.services.sweeps import in_batches
from games.signals import games_ended

# An untouched deal goes with the guest, unless they chose it from a replay.
_UNTOUCHED = Q(kind=Kind.SOLO, moves=0) & ~Q(source=Source.PRACTICE)


@receiver(games_ended)
def record_results(games: list[Game], **_: Any) -> None:
    for game in games:
        standings.enter(game)
        flags.check_pace(game)
    for kind in sorted({game.kind for game in games}):
        mode_of(kind).on_end([game for game in games if game.kind == kind])


@receiver(guest_signed_up)
def rank_the_guests_games(player: Player, **_: Any) -> None:
    standings.rebuild(player)


@receiver([guest_signed_up, player_renamed])
def show_the_new_name(player: Player, **_: Any) -> None:
    player.entries.update(name_key=wording.name_key(player.username), nickname="")
    touch(Event.objects.filter(entrants__player=player))


@receiver(guest_logging_in)
def bring_the_guests_history(guest: Player, account: Player, **_: Any) -> None:
    """Does the bulk of the next receiver's work beforehand, in short transactions."""
    bring_entries(guest, account)
    past = guest.games.exclude(status=Status.PLAYING)
    past = past.filter(Q(race=None) | Q(race__finished_at__isnull=False))
    seated = account.seats.filter(track__isnull=True).values("race")
    for batch in in_batches(list(past.exclude(_UNTOUCHED).values_list("pk", flat=True)), most=500):
        with transaction.atomic():
            guest.games.filter(pk__in=batch).update(player=account, ranked=False)
            seats = guest.seats.filter(game__in=batch)
            seats.exclude(race__in=seated, track__isnull=True).update(player=account)
    clearing.delete_in_batches(past.filter(_UNTOUCHED))


@receiver(guest_logged_in)
def bring_the_guests_games_unranked(guest: Player, account: Player, **_: Any) -> None:
    """Were they ranked, one could retry a daily as a guest and keep the best run."""
    # Nobody holds two seats in a race, or two entries in an event, so the guest's is given up.
    seated = account.seats.filter(track__isnull=True).values("race")
    second = Q(race__in=seated) | Q(round__isnull=False)
    for game in guest.games.filter(second, status=Status.PLAYING):
        play.resign(game)
    guest.games.exclude(_UNTOUCHED).update(player=account, ranked=False)
    guest.seats.exclude(race__in=seated, track__isnull=True).update(player=account)
    standings.rebuild(account)


@receiver(player_leaving)
def delete_the_players_history(player: Player, **_: Any) -> None:
    boards = list(Standing.objects.filter(player=player).values_list("board", flat=True))
    clearing.delete_history(player)
    for board in boards:
        broadcast.publish(broadcast.board_topic(board))


@receiver(pre_delete, sender=Player)
def free_the_players_seats(instance: Player, **_: Any) -> None:
    leave_all_lobbies(instance)
    for seat in instance.seats.filter(race__finished_at=None):
        transaction.on_commit(partial(finish_if_done, seat.race_id))  # they may have been the last
        announce(seat.race)


@receiver(pre_delete, sender=Player)
def leave_clubs_and_events(instance: Player, **_: Any) -> None:
    if not instance.is_guest:
        hand_on_clubs(instance)
    touch(Event.objects.filter(entrants__player=instance))


@receiver([post_save, post_delete], sender=Player)
def player_changed(instance: Player, **_: Any) -> None:
    _recheck_sockets(instance.pk)


@receiver(post_delete, sender=AuthToken)
def token_revoked(instance: Any, **_: Any) -> None:
    _recheck_sockets(instance.user_id)


@receiver(post_delete, sender=Session)
def logged_out(instance: Session, **_: Any) -> None:
    _recheck_sockets(instance.get_decoded().get(SESSION_KEY))


def _recheck_sockets(player_id: object) -> None:
    transaction.on_commit(partial(broadcast.publish, broadcast.player_topic(player_id)))
