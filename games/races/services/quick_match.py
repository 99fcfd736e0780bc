"""The quick-match queue: joining it, staying in it and leaving it. matchmaker.py does the rest."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from accounts.services import lock_player
from games.common import broadcast
from games.common.background import Chore, server_is_busy, soon
from games.common.batches import delete_in_batches
from games.common.errors import QueueFullError
from games.common.waiting import wait_for
from games.engine import Status
from games.models import Race, Ticket
from games.races.queries.races import ticket_of
from games.races.queries.ratings import RaceSkill, recent_rivals, skill_of
from games.races.services.matchmaker import GONE_AFTER, matchmakers, waiting

MOST_WAITING = 2000  # for each draw
_FRESH_FOR = timedelta(seconds=3)  # a poll does not renew a heartbeat this young
# In a short queue, joining waits for the matchmaker, so that the response can name the race.
_SHORT_QUEUE, _SECONDS_FOR_A_ROUND = 16, 0.5

_unsaved_heartbeats: dict[int, bool] = {}  # by player id: whether they are still there


def join(player: Player, draw: int, via_api: bool) -> Ticket | None:
    """Joins the queue, unless the player is still in their last quick match."""
    others = waiting(draw).exclude(player=player).count()
    skill = RaceSkill() if player.is_guest else skill_of(player.pk)
    with transaction.atomic():
        lock_player(player)  # there may be no ticket to lock yet
        old = Ticket.objects.select_for_update(no_key=True).filter(player=player).first()
        if old and old.race and _is_still_racing(player, old.race):
            return old
        if others >= MOST_WAITING:
            raise QueueFullError
        now = timezone.now()
        ticket = Ticket(
            player=player,
            draw=draw,
            via_api=via_api,
            rating=skill.rating,
            joined_at=now,
            seen_at=now,
        )
        if not player.is_guest:  # read under the lock, so that it has their last match
            ticket.recent_rivals = recent_rivals(player.pk)
        ticket.save(force_insert=old is None)
        _announce(player)
    round_done = matchmakers[draw].wake()
    if not 0 < others <= _SHORT_QUEUE or server_is_busy():
        return ticket
    wait_for(round_done, _SECONDS_FOR_A_ROUND)
    return ticket_of(player.pk)


def check(player: Player) -> Ticket | None:
    """The player's ticket. Asking is a heartbeat."""
    ticket, now = ticket_of(player.pk), timezone.now()
    if ticket and not ticket.race and now - ticket.seen_at >= _FRESH_FOR:
        Ticket.objects.filter(player=player, race=None).update(seen_at=now)
        matchmakers[ticket.draw].wake(soon())  # the ticket may have lapsed
    return ticket


def leave(player: Player) -> Ticket | None:
    """Leaves the queue. A match already made stands, and its ticket is returned."""
    ticket = ticket_of(player.pk)
    if ticket and ticket.race is None:
        Ticket.objects.filter(player=player, race=None).delete()
        ticket = ticket_of(player.pk)  # it may have been matched meanwhile
    if ticket and ticket.race and not _is_still_racing(player, ticket.race):
        Ticket.objects.filter(player=player, race=ticket.race).delete()
        ticket = None
    _announce(player)
    return ticket


def heard_from(player_id: int) -> None:
    """A heartbeat that does not block. A chore saves them all together."""
    _unsaved_heartbeats[player_id] = True
    heartbeat_saver.wake(soon())


def page_closed(player_id: int) -> None:
    """Has the ticket lapse now, so that nobody is paired with a closed tab. The next heartbeat, as
    after a reload, gives it back its place."""
    _unsaved_heartbeats[player_id] = False
    heartbeat_saver.wake()


def save_heartbeats() -> None:
    if unsaved := dict(_unsaved_heartbeats.popitem() for _ in range(len(_unsaved_heartbeats))):
        now = timezone.now()
        _set_seen([pk for pk, is_there in unsaved.items() if is_there], now)
        _set_seen([pk for pk, is_there in unsaved.items() if not is_there], now - GONE_AFTER)
        for matchmaker in matchmakers.values():
            matchmaker.wake(soon())


def _set_seen(player_ids: list[int], seen_at: datetime) -> None:
    if player_ids:
        with transaction.atomic():
            # Skip locked rows: two bulk updates that wait for locks could deadlock.
            tickets = Ticket.objects.filter(pk__in=player_ids, race=None)
            unlocked = tickets.select_for_update(skip_locked=True).values("pk")
            Ticket.objects.filter(pk__in=unlocked).update(seen_at=seen_at)


heartbeat_saver = Chore("heartbeat saver", save_heartbeats)


def clear_old_tickets() -> None:
    old = Ticket.objects.filter(seen_at__lte=timezone.now() - timedelta(days=1))
    delete_in_batches(old, most=500)


def _announce(player: Player) -> None:
    broadcast.publish_on_commit(broadcast.stream_topic(player.pk))


def _is_still_racing(player: Player, race: Race) -> bool:
    if race.finished_at:
        return False
    return not race.is_dealt or player.games.filter(race=race, status=Status.PLAYING).exists()
