from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import (
    ban_changed,
    guest_logged_in,
    guest_logging_in,
    guest_signed_up,
    player_leaving,
    player_renamed,
)
from games.clubs import signals as club_signals
from games.events.services import entries, news, plans
from games.events.services.changes import announce, mark_changed
from games.events.services.clock import event_clock
from games.events.services.dealing import DEALT_AHEAD, dealer
from games.models import ChatMessage, Club, Entrant, Event
from games.play.signals import finding_guests_to_keep


@receiver(post_save, sender=Event)
def wake_chores(instance: Event, **_: Any) -> None:
    if instance.due_at:
        event_clock.wake_on_commit(instance.due_at)
    if not instance.next_deck and instance.rounds_opened < instance.round_count:
        dealer.wake_on_commit(instance.next_at and instance.next_at - DEALT_AHEAD)


@receiver([guest_signed_up, player_renamed])
def show_the_new_name(player: Player, **_: Any) -> None:
    player.entries.update(name_key=entries.name_key(player.username), nickname="")
    mark_changed(Event.objects.filter(entrants__player=player), points_unchanged=True)


@receiver(ban_changed)
def update_the_players_events(player: Player, **_: Any) -> None:
    mark_changed(Event.objects.filter(entrants__player=player))
    if not player.is_active:
        transaction.on_commit(lambda: entries.resign_event_games(player), robust=True)


@receiver(guest_logging_in)
def move_the_guests_entries(guest: Player, account: Player, **_: Any) -> None:
    entries.move_entries(guest, account)


@receiver(guest_logged_in)
def resign_second_games(guest: Player, **_: Any) -> None:
    """Any that the guest still has are in rounds that the account could not take over."""
    entries.resign_event_games(guest)


@receiver(finding_guests_to_keep)
def keep_entrants_and_organisers(**_: Any) -> Q:
    entered = Entrant.objects.filter(player=OuterRef("pk"), event__ended_at=None)
    organising = Event.objects.filter(maker=OuterRef("pk"), ended_at=None)
    return Q(Exists(entered)) | Q(Exists(organising))


@receiver(player_leaving)
def keep_the_players_results(player: Player, **_: Any) -> None:
    entries.resign_event_games(player)
    entries.anonymise_entries(player)


@receiver(pre_delete, sender=Player)
def keep_a_deleted_guests_results(instance: Player, **_: Any) -> None:
    """Idle guests are deleted in bulk, with no `player_leaving`."""
    entries.anonymise_entries(instance)


@receiver(club_signals.member_left)
def withdraw_from_the_clubs_events(club: Club, player: Player, **_: Any) -> None:
    entries.leave(club.events.all(), player)


@receiver(club_signals.access_changed)
def recheck_viewers(club: Club, **_: Any) -> None:
    """The events' feeds then check again who may watch, and which link each viewer gives out."""
    for event_id in club.events.values_list("pk", flat=True):
        announce(event_id)


@receiver(club_signals.time_zone_changed)
def move_to_the_new_time_zone(club: Club, **_: Any) -> None:
    plans.follow_time_zone(club)


@receiver(club_signals.club_deleting)
def delete_the_clubs_events(club: Club, **_: Any) -> None:
    plans.delete_events_of(club)


@receiver(club_signals.message_sending)
def list_the_leaders(message: ChatMessage, **_: Any) -> list[str]:
    return news.leaders_for_chat(message.leaders_of) if message.leaders_of else []
