"""Finds each round's deal ahead of time, and deals it to the entrants.

A `Round` is created only when it opens (clock.py), and a game only when it is dealt.
"""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import F, Q
from django.utils import timezone

from accounts.authentication import Caller
from games.common.background import Chore, earliest, soon
from games.common.errors import (
    ForbiddenError,
    NotFoundError,
    TooManyError,
    UnavailableError,
    isolated,
)
from games.common.rates import Rate
from games.common.reasons import Reason
from games.engine import format_deck
from games.events.reasons import EventReason
from games.events.services.changes import announce, locked, mark_changed
from games.models import Entrant, Event, Game, Kind, Source
from games.play.reasons import GameReason
from games.play.services.deals import Deal, start_game
from games.play.services.winnable import winnable_deal
from games.solver.verdicts import Difficulty

DEALT_AHEAD = timedelta(minutes=10)
event_deals = Rate("rounds", 120, 60, Reason.MANY_SEARCHES)


def prepare_deals() -> datetime | None:
    """A chore. A tournament's next deal is found during the round before it."""
    is_near = Q(next_at__lte=timezone.now() + DEALT_AHEAD)
    unscheduled = Q(next_at=None, rounds_opened__lt=F("round_count"))
    undealt = Event.objects.filter(ended_at=None, next_deck="")
    if due := list(undealt.filter(is_near | unscheduled).order_by("due_at")):
        for event in due:
            with isolated(f"the deal of event {event.pk}"):
                prepare_deal(event)
        return soon()  # in case any failed
    next_at = earliest(undealt, "next_at")
    return next_at and next_at - DEALT_AHEAD


dealer = Chore("event dealer", prepare_deals, pause=0.5)


def prepare_deal(event: Event) -> None:
    """It may wait for the solver, so call it outside any transaction. If the solver is
    unavailable, the chore tries again, and the round waits."""
    with suppress(UnavailableError, TooManyError):
        if event.maker_id:  # or their events could take every deal that the solver finds
            event_deals.spend(event.maker_id)
        deal = _find_deal(event)
        same = ("pk", "draw", "scoring", "max_recycles", "difficulty", "rounds_opened")
        unchanged = Event.objects.filter(**{name: getattr(event, name) for name in same})
        found = {"next_deck": format_deck(deal.deck), "next_difficulty": deal.difficulty}
        if unchanged.filter(next_deck="").update(**found):
            mark_changed(unchanged.filter(next_at__lte=timezone.now()))


def _find_deal(event: Event) -> Deal:
    """An easy one unless the organiser chose, or any winnable one if the options leave too few."""
    needs_line = False  # an event has no hints
    try:
        return winnable_deal(event.rules, Difficulty(event.difficulty or "easy"), needs_line)
    except UnavailableError as error:
        if error.reason != GameReason.NO_DEAL_IN_TIME:
            raise
        return winnable_deal(event.rules, None, needs_line)


def start_attempt(event: Event, number: int, caller: Caller) -> tuple[Game, bool]:
    """The player's game in that round, and whether it is new."""
    outcome = deal_to(event.pk, number, [caller])[caller]
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def deal_to(
    event_id: int, number: int, callers: Collection[Caller]
) -> dict[Caller, tuple[Game, bool] | Exception]:
    """As `start_attempt` for each player, in one transaction. The event's lock keeps a game from
    starting just as the round ends and its cards become public."""
    player_ids = {caller.player.pk for caller in callers}
    with locked(event_id) as event:
        require_round(event, number)
        if (round_ := event.rounds.filter(number=number).first()) is None:
            raise ForbiddenError(EventReason.ROUND_NOT_OPEN)
        # A guest's login can leave a player two games. The ranked one sorts last, and so wins.
        games = Game.objects.filter(round=round_, player__in=player_ids).order_by("ranked")
        existing = {game.player_id: game for game in games}
        entrants = event.entrants.filter(player__in=player_ids)
        states = dict(entrants.values_list("player", "state"))
        deal = Deal(Source.EVENT, tuple(round_.deck.split()), None, round_.difficulty)
        outcomes: dict[Caller, tuple[Game, bool] | Exception] = {}
        for caller in callers:
            player_id = caller.player.pk
            if refusal := deal_refusal(event, caller, states.get(player_id)):
                outcomes[caller] = refusal
            elif player_id in existing:
                outcomes[caller] = existing[player_id], False
            elif round_.deals_at(timezone.now()):
                game = Game(player_id=player_id, kind=Kind.EVENT, round=round_, salt=round_.salt)
                # Remembered, since one player may be two callers: by cookie and by token.
                existing[player_id] = start_game(game, event.rules, deal)
                outcomes[caller] = existing[player_id], True
            else:
                outcomes[caller] = ForbiddenError(EventReason.ROUND_CLOSED)
        announce(event.pk)
    return outcomes


def admission_refusal(event: Event, caller: Caller) -> ForbiddenError | None:
    if not event.allows_programs and (caller.via_api or caller.player.is_bot):
        return ForbiddenError(EventReason.NO_PROGRAMS)
    if not event.allows_guests and caller.player.is_guest:
        return ForbiddenError(EventReason.NO_GUESTS)
    return None


def deal_refusal(event: Event, caller: Caller, state: str | None) -> ForbiddenError | None:
    """`state` is that of their entry, if they have one."""
    if refusal := admission_refusal(event, caller):
        return refusal
    if state == Entrant.State.REMOVED:
        return ForbiddenError(EventReason.REMOVED_FROM_EVENT)
    return None if state == Entrant.State.ENTERED else ForbiddenError(EventReason.NOT_AN_ENTRANT)


def require_round(event: Event, number: int) -> None:
    """The round need not have opened yet."""
    if not 1 <= number <= event.round_count:
        raise NotFoundError(EventReason.NO_SUCH_ROUND)
    if event.status == Event.Status.CANCELLED:
        raise ForbiddenError(EventReason.EVENT_CANCELLED)
