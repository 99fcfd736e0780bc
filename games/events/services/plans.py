"""Creates, edits, cancels and repeats events. A plan is the settings that an organiser chooses."""

import itertools
from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from accounts.services import lock_player
from games.clubs.services.text import clean_time_zone
from games.common import wording
from games.common.batches import delete_in_batches, update_in_batches
from games.common.errors import ForbiddenError, NotFoundError
from games.engine import MalformedError
from games.events.reasons import EventReason
from games.events.services import news
from games.events.services.changes import announce, locked, mark_changed
from games.events.services.dealing import DEALT_AHEAD, prepare_deal
from games.models import Club, Entrant, Event, Game, KeptResult, Notification, Round
from games.models.club import new_key
from games.models.event import MOST_ORGANISED

REMINDER = timedelta(minutes=5)
MOST_EMPTY_RUNS = 8
# The fields of a plan, which a repeat copies.
PLAN = (
    *("name", "format", "starts_at", "time_zone", "round_count", "best_of", "repeat"),
    *("seconds", "break_seconds", "days", "draw", "scoring", "max_recycles", "difficulty"),
    *("allows_programs", "allows_guests"),
)
_FURTHEST_AHEAD = timedelta(days=366)
_START_GRACE = timedelta(minutes=10)  # a form takes a while to fill in


def create(maker: Player, club: Club | None, plan: Mapping[str, Any], reuse: bool = False) -> Event:
    """With `reuse`, returns the maker's event with the same plan, as after a double click."""
    event = Event(maker=maker, club=club)
    apply_plan(event, plan)
    with transaction.atomic():
        lock_player(maker)
        own = Event.objects.filter(maker=maker, ended_at=None)
        matching = own.filter(club=club, **{name: getattr(event, name) for name in PLAN})
        if reuse and (existing := matching.first()):
            return existing
        if own.count() >= MOST_ORGANISED:
            raise ForbiddenError(EventReason.TOO_MANY_ORGANISED, most=MOST_ORGANISED)
        event.save()
    return _with_a_deal_if_soon(event)


def edit(event: Event, plan: Mapping[str, Any]) -> Event:
    with locked(event.pk) as event:
        _require_scheduled(event)
        was_at = event.starts_at
        _record_planned_rounds(event)
        apply_plan(event, plan)
        if event.starts_at != was_at:
            event.is_announced = False
            news.notify_entrants(event, Notification.Kind.EVENT_MOVED)
        event.save()
        announce(event.pk)
    return _with_a_deal_if_soon(event)


def cancel(event: Event) -> Event:
    """Cancelling again changes nothing. An event that repeats is not made again."""
    with locked(event.pk) as event:
        if event.status != Event.Status.CANCELLED:
            _require_scheduled(event)
            _cancel(event)
    return event


def stop(event: Event) -> Event:
    """A running event opens no more rounds. One that nobody has played is cancelled instead.
    Either way a series goes on."""
    with locked(event.pk) as event:
        if event.status != Event.Status.RUNNING:
            raise ForbiddenError(EventReason.EVENT_NOT_RUNNING)
        if any(kind.objects.filter(round__event=event).exists() for kind in (Game, KeptResult)):
            _record_planned_rounds(event)
            # A tournament's players are on its page already.
            if event.is_league and event.rounds_opened < event.round_count:
                news.notify_entrants(event, Notification.Kind.EVENT_STOPPED)
            event.round_count, event.next_at, event.is_stopped = event.rounds_opened, None, True
            event.due_at = event.changed_at = timezone.now()
            event.save()
            announce(event.pk)
        else:
            event.rounds.all().delete()
            _cancel(event)
    return event


def share_wall(event: Event, shared: bool) -> Event:
    """Sharing again keeps the link. Sharing after unsharing makes a new one."""
    with locked(event.pk) as event:
        event.wall_key = (event.wall_key or new_key()) if shared else ""
        event.save(update_fields=["wall_key"])
        announce(event.pk)
    return event


def apply_plan(event: Event, plan: Mapping[str, Any]) -> None:
    """Checks the plan and schedules its start, but saves nothing. A start with no offset is in the
    event's time zone. What the plan leaves out stays as it is, or has its default."""
    was_at = event.starts_at, event.time_zone
    vars(event).update({name: plan[name] for name in PLAN if name in plan})
    if event.pk is None and "allows_guests" not in plan:
        event.allows_guests = not event.is_league  # where a guest could scout the day's deal
    event.name = wording.one_line(event.name)
    event.time_zone = event.club.time_zone if event.club else clean_time_zone(event.time_zone)
    if event.best_of and event.best_of > event.round_count:
        raise MalformedError(EventReason.BAD_BEST_OF)
    now, start = timezone.now(), event.starts_at
    start = start if start.tzinfo else start.replace(tzinfo=event.zone)
    if start > now + _FURTHEST_AHEAD:
        raise MalformedError(EventReason.START_TOO_FAR)
    # A league may start earlier today, so that its days run from midnight.
    if start <= now - (timedelta(hours=23) if event.is_league else _START_GRACE):
        raise MalformedError(EventReason.START_HAS_PASSED)
    if (event.starts_at, event.time_zone) != was_at:  # else keep `skipped_seconds` as it is
        event.planned_start = start
    _schedule(event)


def schedule_sequel(event: Event) -> None:
    """Schedules the next event of a series, when this one starts or someone joins it late. A
    private series stops once it has no organiser or no entrants."""
    if not event.repeat or event.sequel_id:
        return
    has_organiser = event.club_id or (event.maker and event.maker.is_active)
    if not event.is_listed and (not has_organiser or _is_abandoned(event)):
        return
    copied = (*PLAN, "club_id", "maker_id", "is_listed")
    sequel = Event(**{name: getattr(event, name) for name in copied})
    offsets = itertools.count(event.repeat, event.repeat)
    days = next(each for each in offsets if event.days_after_start(each) > timezone.now())
    sequel.planned_start = event.planned_start + timedelta(days=days)
    _schedule(sequel)
    sequel.save()
    event.sequel = sequel
    event.save(update_fields=["sequel"])


def skip_if_missed(event: Event) -> bool:
    """Cancels a public series' tournament that nobody entered, if the site was down through its
    start. The series goes on."""
    is_late = event.status == Event.Status.SCHEDULED and (
        event.starts_at < timezone.now() - _START_GRACE
    )
    is_house_tournament = event.is_listed and event.repeat and not event.is_league
    if not (is_late and is_house_tournament) or event.entrants.exists():
        return False
    schedule_sequel(event)
    _cancel(event)
    return True


def inherit_wall(event: Event) -> None:
    """Takes over the wall link of the series' previous, ended event, so that screens follow."""
    shared = Event.objects.filter(sequel=event, ended_at__isnull=False).exclude(wall_key="")
    if not event.wall_key and (last := shared.select_for_update(no_key=True).first()):
        event.wall_key = last.wall_key
        shared.update(wall_key="")
        announce(last.pk)


def delete_events_of(club: Club) -> None:
    """In short transactions. Their games stay, as secret as they were."""
    for event_id in list(club.events.values_list("pk", flat=True)):
        ended = Round.objects.filter(event=event_id, ended_at__isnull=False)
        update_in_batches(Game.objects.filter(round__in=ended), round=None)
        delete_in_batches(KeptResult.objects.filter(round__in=ended), most=1000)
        delete_in_batches(Entrant.objects.filter(event=event_id), most=500)
        with suppress(NotFoundError), locked(event_id) as event:
            announce(event_id)
            event.delete()


def follow_time_zone(club: Club) -> None:
    """A league that is under way keeps its days."""
    waiting = club.events.filter(status=Event.Status.SCHEDULED)
    waiting.update(time_zone=club.time_zone, skipped_seconds=0)
    mark_changed(waiting)


def _is_abandoned(latest: Event) -> bool:
    """Whether nobody has joined it, or the events of its series just before it."""
    event: Event | None = latest
    for _ in range(MOST_EMPTY_RUNS):
        if event is None or event.entrants.exists():
            return False
        event = Event.objects.filter(sequel=event).first()
    return True


def _record_planned_rounds(event: Event) -> None:
    """Before a change that may drop some, so that its calendar file can cancel them."""
    if event.is_league:
        event.most_rounds_planned = max(event.most_rounds_planned, event.round_count)


def _cancel(event: Event) -> None:
    event.status, event.next_deck, event.rounds_opened = Event.Status.CANCELLED, "", 0
    event.next_at = event.due_at = None
    event.ended_at = event.changed_at = timezone.now()
    event.save()
    news.notify_entrants(event, Notification.Kind.EVENT_CANCELLED)
    announce(event.pk)


def _schedule(event: Event) -> None:
    event.next_at, event.due_at = event.starts_at, event.starts_at - REMINDER
    event.next_deck, event.changed_at = "", timezone.now()


def _with_a_deal_if_soon(event: Event) -> Event:
    if event.starts_at < timezone.now() + DEALT_AHEAD:
        prepare_deal(event)
        event.refresh_from_db()
    return event


def _require_scheduled(event: Event) -> None:
    if event.status == Event.Status.CANCELLED:
        raise ForbiddenError(EventReason.EVENT_CANCELLED)
    if event.status != Event.Status.SCHEDULED:
        raise ForbiddenError(EventReason.EVENT_STARTED)
