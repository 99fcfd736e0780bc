"""The quick-match queue. Each poll of a ticket is a heartbeat, and also looks for a rival."""

import contextlib
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.compat import via_api_was
from games.engine import Rules, Status
from games.errors import UnavailableError
from games.models import Race, Ticket
from games.selectors.ratings import skill_of
from games.services.races.clock import begin_countdown, new_race, race_deal
from games.services.races.seats import lock_player, take_seat

GONE_AFTER = timedelta(seconds=10)
# The widest gap in OpenSkill's mu between rivals. After ten seconds it spans nearly everyone.
_FIRST_REACH = 4
_REACH_A_SECOND = 2


@via_api_was("by_token")
def join(player: Player, draw: int, via_api: bool) -> Ticket | None:
    """Joins the queue, unless the player's last quick match still waits for them."""
    now = timezone.now()
    with transaction.atomic():
        lock_player(player)  # there may be no ticket to lock yet
        ticket = Ticket.objects.select_for_update().filter(player=player).first()
        if ticket and ticket.race and _is_still_racing(player, ticket.race):
            return ticket
        fields = {"draw": draw, "via_api": via_api, "mu": skill_of(player.pk).mu, "race": None}
        times = {"joined_at": now, "seen_at": now}
        Ticket.objects.update_or_create(player=player, defaults=fields | times)
    return check(player)


def check(player: Player) -> Ticket | None:
    mine = Ticket.objects.filter(player=player)
    if mine.filter(race=None).update(seen_at=timezone.now()):
        with contextlib.suppress(UnavailableError):  # no deal yet: the next poll will try again
            _look_for_a_rival(player)
    return mine.select_related("race").first()


def leave(player: Player) -> Ticket | None:
    """Leaves the queue. A match already made stands, and its ticket is returned."""
    Ticket.objects.filter(player=player, race=None).delete()
    ticket = Ticket.objects.filter(player=player).select_related("race").first()
    if ticket and ticket.race and not _is_still_racing(player, ticket.race):
        ticket.delete()
        return None
    return ticket


def clear_old_tickets() -> None:
    Ticket.objects.filter(seen_at__lte=timezone.now() - timedelta(days=1)).delete()


def _look_for_a_rival(player: Player) -> None:
    pair = _best_pair(player)
    if pair is None:
        return
    rules = Rules(pair[0].draw)
    deal = race_deal(rules)
    with transaction.atomic():
        # Either may have left, or been paired, while the deal was being found.
        still = Ticket.objects.filter(pk__in=[t.pk for t in pair], race=None, draw=rules.draw)
        tickets = list(still.select_for_update().order_by("pk"))
        if len(tickets) < len(pair):
            return
        rated = not any(ticket.player.is_guest for ticket in tickets)
        race = new_race(rules, kind=Race.Kind.QUICK, rated=rated, via_api=pair[0].via_api)
        for ticket in tickets:
            take_seat(race, ticket.player, **(skill_of(ticket.pk)._asdict() if rated else {}))
        still.update(race=race)
        begin_countdown(race, deal)


def _best_pair(player: Player) -> tuple[Ticket, Ticket] | None:
    now = timezone.now()
    waiting = Ticket.objects.filter(race=None, seen_at__gt=now - GONE_AFTER, player__is_active=True)
    mine = waiting.filter(player=player).first()
    if mine is None:
        return None

    def is_in_reach(other: Ticket) -> bool:
        waited = (now - min(mine.joined_at, other.joined_at)).total_seconds()
        return abs(other.mu - mine.mu) <= _FIRST_REACH + _REACH_A_SECOND * waited

    others = waiting.filter(draw=mine.draw, via_api=mine.via_api).exclude(player=player)
    near = filter(is_in_reach, others.order_by("joined_at"))
    rival = min(near, key=lambda other: abs(other.mu - mine.mu), default=None)
    return (mine, rival) if rival else None


def _is_still_racing(player: Player, race: Race) -> bool:
    if race.finished_at:
        return False
    return not race.is_dealt or player.games.filter(race=race, status=Status.PLAYING).exists()
