from datetime import datetime
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.db.models.signals import post_delete, post_save, pre_delete
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import ban_changed, guest_logged_in, player_leaving, player_renamed
from games.common.batches import update_in_batches
from games.engine import Status
from games.models import Kind, Race, Seat
from games.models.race import Phase
from games.play.services.endings import resign, timekeeper
from games.play.services.ledger import call_time
from games.play.signals import deadlines_checked, finding_guests_to_keep, guest_merged
from games.races.queries.history import races_with
from games.races.services import invitations
from games.races.services.clock import end_due_races, race_starter
from games.races.services.results import finish_those_done
from games.races.services.rooms import leave_all_lobbies
from games.races.services.seats import announce, move_seats


@receiver(deadlines_checked)
def end_overdue_races(**_: Any) -> datetime | None:
    return end_due_races()


@receiver(post_save, sender=Race)
def wake_chores(instance: Race, **_: Any) -> None:
    if instance.due_at:
        (timekeeper if instance.is_dealt else race_starter).wake_on_commit(instance.due_at)


@receiver(post_save, sender=Race)
def settle_invitations(instance: Race, **_: Any) -> None:
    if instance.kind == Race.Kind.PRIVATE and instance.phase is Phase.COUNTDOWN:
        invitations.withdraw_to_room(instance)
    elif instance.is_challenge and instance.phase in (Phase.COUNTDOWN, Phase.FINISHED):
        invitations.on_attempt(instance)


@receiver(post_delete, sender=Race)
def withdraw_a_deleted_rooms_invitations(instance: Race, **_: Any) -> None:
    invitations.withdraw_to_room(instance)


@receiver(post_save, sender=Seat)
def withdraw_an_accepted_invitation(instance: Seat, created: bool, **_: Any) -> None:
    if created and instance.race.kind == Race.Kind.PRIVATE:
        invitations.withdraw_to_room(instance.race, player=instance.player_id)


@receiver(player_leaving)
def withdraw_challenges_to_the_players_games(player: Player, **_: Any) -> None:
    invitations.withdraw_to_games_of(player)


@receiver(pre_delete, sender=Player)
def withdraw_challenges_to_an_idle_guests_games(instance: Player, **_: Any) -> None:
    """Idle guests are deleted in bulk, with no `player_leaving`."""
    invitations.withdraw_to_games_of(instance)


@receiver([player_renamed, ban_changed])
def show_the_new_name(player: Player, **_: Any) -> None:
    """An ended race's watchers get the name at the feed's next periodic read."""
    for race in Race.objects.filter(seats__player=player, finished_at=None):
        announce(race)


@receiver(guest_logged_in)
def resign_second_games(guest: Player, account: Player, **_: Any) -> None:
    """Nobody holds two seats in a race, so the guest's is given up."""
    for game in guest.games.filter(race__in=races_with(account), status=Status.PLAYING):
        resign(game)


@receiver(guest_merged)
def move_the_guests_seats(guest: Player, account: Player, **_: Any) -> None:
    move_seats(guest.seats.all(), account)


@receiver(finding_guests_to_keep)
def keep_racing_guests(**_: Any) -> Exists:
    return Exists(Seat.objects.filter(player=OuterRef("pk"), race__finished_at=None))


@receiver(player_leaving)
def unlink_the_players_past_seats(player: Player, **_: Any) -> None:
    update_in_batches(player.seats.filter(race__finished_at__isnull=False), player=None)


@receiver(pre_delete, sender=Player)
def free_the_players_seats(instance: Player, **_: Any) -> None:
    leave_all_lobbies(instance)
    call_time(instance.games.filter(kind=Kind.SHARED))  # which leaves the table their moves
    for seat in instance.seats.filter(race__finished_at=None):
        transaction.on_commit(partial(finish_those_done, [seat.race_id]))  # if they were the last
        announce(seat.race)
