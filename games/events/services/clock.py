"""Moves events on by the clock: the reminder, each round's opening and end, and the finish.

A step, its notifications and its chat messages are saved in one transaction, under the event's
lock, after checking the stored state. So any process may take it, and it happens exactly once.
Points are counted between those transactions.
"""

from contextlib import suppress
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Max, QuerySet
from django.utils import timezone, translation

from accounts.models import Player
from games.common.background import Chore, earliest
from games.common.errors import NotFoundError, isolated
from games.engine import Status
from games.events.queries.events import EventAccess, event_access
from games.events.queries.points import stored_points
from games.events.queries.standings import compute_standings
from games.events.services import news
from games.events.services.changes import announce, locked
from games.events.services.plans import REMINDER, inherit_wall, schedule_sequel, skip_if_missed
from games.models import Entrant, Event, Game, Round
from games.models.game import new_salt
from games.play.services.endings import end_overdue
from games.play.services.lookalikes import release_lookalikes

_SOON = timedelta(seconds=1)
# Time allowed for dealing a tournament's round. Within it, a game's clock starts when it is dealt.
_DEALING, _DEALING_EACH = timedelta(seconds=1), timedelta(milliseconds=10)
# A round that opens late was held up by a restart, and its players have yet to reconnect.
_LATE, _RECONNECTING = timedelta(seconds=2), timedelta(seconds=10)
_MOST_ENDED_HERE = 20  # overdue games; more are left to the timekeeper


def current_access(code: str, viewer: Player | None) -> EventAccess:
    access = event_access(code, viewer)
    return access._replace(event=current(access.event))


def current(event: Event) -> Event:
    """The event, once it has taken any step that is due."""
    is_due = event.due_at and event.due_at <= timezone.now()
    return advance(event.pk) if is_due else event


def advance_due_events() -> datetime | None:
    due = Event.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    for event_id in list(due.values_list("pk", flat=True)):
        with isolated(f"event {event_id}"), suppress(NotFoundError):  # deleted with its club
            advance(event_id)
    return earliest(Event.objects.all())


# In a large round, games end many times a second, and each end makes its event due.
event_clock = Chore("event clock", advance_due_events, pause=0.5)


def advance(event_id: int) -> Event:
    open_rounds = Round.objects.filter(event=event_id, ended_at=None)
    overdue = _playing(open_rounds).filter(deadline__lte=timezone.now())
    if 0 < len(ids := list(overdue.values_list("pk", flat=True))) <= _MOST_ENDED_HERE:
        end_overdue(Game.objects.filter(pk__in=ids))
    ending = list(open_rounds.values_list("pk", flat=True))
    # Chat messages use the site's language, not that of the request that triggers them.
    with translation.override(settings.LANGUAGE_CODE):
        event = _take_due_steps(event_id)
        if ended := list(event.rounds.filter(pk__in=ending, ended_at__isnull=False)):
            stored_points(event, ended)  # now, so that no reader finds many to count
        return _finish(event) if _is_ready_to_finish(event) else event


def _take_due_steps(event_id: int) -> Event:
    with locked(event_id) as event:
        now = timezone.now()
        if event.due_at and event.due_at <= now:
            if _take_steps(event, now):
                event.changed_at = now
                announce(event.pk)
            event.due_at = _next_due(event, now)
            event.save()
    return event


def _is_ready_to_finish(event: Event) -> bool:
    has_opened_all = not event.ended_at and event.rounds_opened == event.round_count
    return has_opened_all and not event.rounds.filter(ended_at=None).exists()


def _finish(event: Event) -> Event:
    """If the event changes while its winners are counted, it stays due, and is counted again."""
    winners, counted_at = compute_standings(event).winners, event.changed_at
    with locked(event.pk) as event:
        if not event.ended_at and event.changed_at == counted_at:
            event.status, event.due_at = Event.Status.FINISHED, None
            event.ended_at = event.changed_at = timezone.now()
            event.save()
            news.finished(event, winners)
            announce(event.pk)
    return event


def _take_steps(event: Event, now: datetime) -> bool:
    """Returns whether anything changed that a watcher could see."""
    if not event.is_announced and now >= event.starts_at - REMINDER:
        event.is_announced = True
        news.about_to_start(event)
    if event.is_announced and event.repeat:
        inherit_wall(event)
    if skip_if_missed(event):
        return True
    if event.call_at and now >= event.call_at:
        event.call_at = None
        news.notify_absent_entrants(event, now)
    done = [each for each in event.rounds.filter(ended_at=None) if _is_done(event, each, now)]
    for each in done:
        _end_round(event, each, now)
    opens = bool(event.next_deck and event.next_at and event.next_at <= now)
    if opens:
        _open_round(event, now)
    return bool(done) or opens


def _open_round(event: Event, now: datetime) -> None:
    assert event.next_at is not None
    number, limit = event.rounds_opened + 1, timedelta(seconds=event.seconds)
    if event.is_league:
        opens_at = event.next_at
        closes_at = clocks_by = event.days_after_start(number * event.days)
    else:
        opens_at, closes_at = now, now + limit
        clocks_by = now + _DEALING + _DEALING_EACH * event.entrants.count()
        clocks_by += _RECONNECTING * (now - event.next_at > _LATE)
        event.call_at = clocks_by + _SOON if number == 1 else None
    opened = event.rounds.create(
        number=number,
        deck=event.next_deck,
        salt=new_salt(),
        difficulty=event.next_difficulty,
        opens_at=opens_at,
        closes_at=closes_at,
        clocks_by=clocks_by,
        secret_until=clocks_by + limit,
    )
    event.status, event.rounds_opened, event.next_deck = Event.Status.RUNNING, number, ""
    event.next_at = closes_at if event.is_league and number < event.round_count else None
    if opened.deals_at(now):  # not a day that passed while the site was down
        news.round_opened(event, opened)
    if number == 1:
        schedule_sequel(event)


def _is_done(event: Event, round_: Round, now: datetime) -> bool:
    """Whether the round can end: nobody is playing it, and nobody is still expected to."""
    if _playing([round_]).exists():
        return False
    if event.is_league or now >= round_.closes_at:
        return now >= round_.closes_at
    began = Game.objects.filter(round=round_).values("player")
    expected = event.entrants.filter(state=Entrant.State.ENTERED, player__is_active=True)
    if not event.allows_guests:  # guests may have joined before they were disallowed
        expected = expected.filter(player__is_guest=False)
    return began.exists() and not expected.exclude(player__in=began).exists()


def _end_round(event: Event, round_: Round, now: datetime) -> None:
    round_.ended_at = now
    round_.save(update_fields=["ended_at"])
    Game.objects.filter(round=round_).update(secret_until=min(now, round_.secret_until))
    release_lookalikes(round_.deck, round_.secret_until)
    if not event.is_league and round_.number < event.round_count:
        event.next_at = now + timedelta(seconds=event.break_seconds)


def _next_due(event: Event, now: datetime) -> datetime | None:
    """The end of a round's last game, or a change of entrants, brings this forward."""
    if event.ended_at:
        return None
    if _is_ready_to_finish(event):
        return now  # so that any reader finishes it, and none sees it with nothing left to play
    reminder = None if event.is_announced else event.starts_at - REMINDER
    times = [event.next_at, event.call_at, reminder]
    for each in event.rounds.filter(ended_at=None):
        last_deadline = _playing([each]).aggregate(last=Max("deadline"))["last"]
        times.append(each.closes_at if now < each.closes_at else last_deadline or now)
    soonest = min(filter(None, times), default=now)
    return soonest if soonest > now else now + _SOON  # it waits for a deal, or for the timekeeper


def _playing(rounds: QuerySet[Round] | list[Round]) -> QuerySet[Game]:
    return Game.objects.filter(round__in=rounds, status=Status.PLAYING)
