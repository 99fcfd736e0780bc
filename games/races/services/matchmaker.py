"""Turns waiting tickets into races. Every process may run it.

It pairs the tickets (rules/pairing.py), claims a few pairs under row locks, and only then takes
their deals. It pauses while the server is so far behind that players could not arrive in time.
"""

import contextlib
import time
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import TypeAlias

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone

from games.common import broadcast
from games.common.background import Chore, request_delay, soon
from games.common.batches import in_batches
from games.common.errors import UnavailableError
from games.common.wording import guest_name
from games.engine import Rules
from games.engine.rules import DRAWS
from games.models import Race, Seat, Ticket
from games.models.race import new_code
from games.play.services.deals import Deal
from games.play.services.winnable import take_spares
from games.races.queries.ratings import skills_of
from games.races.rules.pairing import Pair, WaitingPlayer, pair_up
from games.races.rules.ratings import MOST_RATED_MEETINGS
from games.races.services.clock import race_deal, set_countdown
from games.solver.verdicts import Difficulty

GONE_AFTER = timedelta(seconds=10)
_PAIRS_AT_ONCE = 16
_LONGEST_REQUEST_DELAY = 5  # seconds
_SECONDS_ON_ONE_PAIRING = 1  # pairs are stale after this long a wait for the solver

_Match: TypeAlias = tuple[Ticket, Ticket]


def waiting(draw: int) -> QuerySet[Ticket]:
    return Ticket.objects.filter(draw=draw, race=None, seen_at__gt=timezone.now() - GONE_AFTER)


def run_round(draw: int) -> None:
    """Matches all who can be matched. If there are none, it only reads."""
    if request_delay() > _LONGEST_REQUEST_DELAY:
        return
    tickets = waiting(draw).filter(player__is_active=True)
    rows = {
        WaitingPlayer(*row): met
        for met, *row in tickets.values_list("recent_rivals", *WaitingPlayer._fields)
    }
    pairs = pair_up(rows, timezone.now(), {each.player_id: set(met) for each, met in rows.items()})
    done = 0
    for batch in in_batches(pairs, _PAIRS_AT_ONCE):
        undealt = _match(draw, batch)
        done += len(batch)
        if undealt:
            _match_on_new_deals(draw, [*undealt, *pairs[done:]])
            return


def _match_on_new_deals(draw: int, pairs: Sequence[Pair]) -> None:
    deadline = time.monotonic() + _SECONDS_ON_ONE_PAIRING
    with contextlib.suppress(UnavailableError):  # the next round will try again
        for pair in pairs:
            if time.monotonic() > deadline:
                matchmakers[draw].wake()
                return
            _match(draw, [pair], race_deal(Rules(draw)))


@transaction.atomic
def _match(draw: int, pairs: Sequence[Pair], deal: Deal | None = None) -> list[Pair]:
    """Makes races for the pairs that still wait, on spare deals unless it is given one. Returns
    the pairs for which there was no deal."""
    claimed = _claim(draw, pairs)
    if not claimed:
        return []
    deals = [deal] if deal else take_spares(Rules(draw), Difficulty.EASY, len(claimed))
    if deals:
        _make_races(Rules(draw), list(claimed.values())[: len(deals)], deals)
    return list(claimed)[len(deals) :]


def _claim(draw: int, pairs: Sequence[Pair]) -> dict[Pair, _Match]:
    """Since they were read, either of a pair may have left, joined anew or been matched."""
    tickets = waiting(draw).filter(pk__in=[player.player_id for pair in pairs for player in pair])
    locked = tickets.select_related("player").select_for_update(skip_locked=True, of=["self"])
    held = {
        WaitingPlayer(t.rating, t.joined_at, t.pk, t.via_api): t
        for t in locked
        if t.player.is_active
    }
    return {(a, b): (held[a], held[b]) for a, b in pairs if a in held and b in held}


def _make_races(rules: Rules, matches: Sequence[_Match], deals: Sequence[Deal]) -> None:
    player_ids = [ticket.pk for match in matches for ticket in match]
    skills = skills_of(player_ids)
    races, seats = [], []
    for match, deal, code in zip(matches, deals, _free_codes(len(deals)), strict=True):
        race = Race(code=code, kind=Race.Kind.QUICK, via_api=match[0].via_api)
        if match[0].recent_rivals.count(match[1].pk) >= MOST_RATED_MEETINGS:
            race.unrated_because = Race.Unrated.MET_ALREADY
        else:
            race.rated = not any(ticket.player.is_guest for ticket in match)
        race.rules = rules
        set_countdown(race, deal)
        race.save()
        races.append(race)
        guests = 0
        for ticket in sorted(match, key=lambda ticket: ticket.pk):
            seat = Seat(race=race, player=ticket.player, is_away=True)
            if race.rated:
                seat.rating = skills[ticket.pk].exact_rating
            elif ticket.player.is_guest:
                guests += 1
                seat.nickname = guest_name(guests)
            seats.append(seat)
    Seat.objects.bulk_create(seats)
    own_seat = Seat.objects.filter(player=OuterRef("pk"), race__in=races)
    Ticket.objects.filter(pk__in=player_ids).update(race=Subquery(own_seat.values("race")))
    for player_id in player_ids:
        broadcast.publish_on_commit(broadcast.stream_topic(player_id))


def _free_codes(count: int) -> set[str]:
    while True:
        codes = {new_code() for _ in range(count)}
        if len(codes) == count and not Race.objects.filter(code__in=codes).exists():
            return codes


def _match_while_any_wait(draw: int) -> datetime | None:
    """A player accepts more distant rivals as time passes, so a round is due each second."""
    run_round(draw)
    return soon() if waiting(draw).exists() else None


# A chore for each draw, so that one's wait for the solver never holds up the other.
matchmakers = {
    draw: Chore(f"matchmaker {draw}", partial(_match_while_any_wait, draw)) for draw in DRAWS
}
