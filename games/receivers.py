"""Signal receivers: what follows from the end of a game, or from a change to a player."""

from functools import partial
from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models.signals import post_delete, post_save, pre_delete
from django.dispatch import receiver
from knox.models import AuthToken

from accounts.models import Player, Provider
from accounts.signals import (
    guest_logged_in,
    guest_logging_in,
    guest_signed_up,
    player_leaving,
    player_renamed,
)
from games import broadcast
from games.models import Event, Game, Standing
from games.modes.base import mode_of
from games.services import access, clearing, flags, guest_merge, standings, wording
from games.services.clubs import hand_on_clubs
from games.services.events.changes import touch
from games.services.events.departures import anonymise_entries
from games.services.events.entries import stop_playing
from games.services.moderation import announce_name
from games.services.races.results import announce, finish_if_done
from games.services.races.rooms import leave_all_lobbies
from games.signals import games_ended
from siteconfig.models import Settings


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
    touch(Event.objects.filter(entrants__player=player), same_points=True)


@receiver(player_renamed)
def announce_the_new_name(player: Player, **_: Any) -> None:
    announce_name(player)


@receiver(guest_logging_in)
def move_the_guests_history(guest: Player, account: Player, **_: Any) -> None:
    guest_merge.move_history(guest, account)


@receiver(guest_logged_in)
def move_the_guests_other_games(guest: Player, account: Player, **_: Any) -> None:
    guest_merge.move_the_rest(guest, account)


@receiver(player_leaving)
def delete_the_players_history(player: Player, **_: Any) -> None:
    stop_playing(player)
    anonymise_entries(player)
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
    anonymise_entries(instance)


@receiver([post_save, post_delete], sender=Player)
def player_changed(instance: Player, created: bool = False, **_: Any) -> None:
    if not created:
        _recheck_sockets(instance.pk)


@receiver(post_save, sender=Settings)
@receiver(post_save, sender=Provider)
def access_changed(**_: Any) -> None:
    transaction.on_commit(access.recheck_sockets_soon)


@receiver(post_delete, sender=AuthToken)
def token_revoked(instance: Any, **_: Any) -> None:
    _recheck_sockets(instance.user_id)


@receiver(post_delete, sender=Session)
def logged_out(instance: Session, **_: Any) -> None:
    _recheck_sockets(instance.get_decoded().get(SESSION_KEY))


def _recheck_sockets(player_id: object) -> None:
    transaction.on_commit(partial(broadcast.publish, broadcast.player_topic(player_id)))
