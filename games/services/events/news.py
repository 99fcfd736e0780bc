"""Who hears of an event's turns: its players by notification, and its club's chat."""

from datetime import datetime

from django.utils.translation import gettext

from games.models import Entrant, Event, Game, Notification, Round
from games.selectors.clubs import members_of
from games.services import notifications, webhooks


def about_to_start(event: Event) -> None:
    """A club's members hear too, since they may have yet to join."""
    members = members_of(event.club_id).values_list("pk", flat=True) if event.club_id else ()
    is_open = event.is_league and event.starts_at < event.created_at  # as from last midnight
    kind = Notification.Kind.ROUND_OPEN if is_open else Notification.Kind.EVENT_STARTING
    tell(event, {*_entered(event), *members}, kind)


def moved(event: Event) -> None:
    tell(event, _entered(event), Notification.Kind.EVENT_MOVED)


def cancelled(event: Event) -> None:
    tell(event, _entered(event), Notification.Kind.EVENT_CANCELLED)


def round_opened(event: Event, round_: Round) -> None:
    """A tournament's players are on its page already, so only its start is news."""
    if round_.number == 1:
        _post(event, gettext("%(event)s has started.") % {"event": event.name})
    elif event.is_league:
        tell(event, _entered(event), Notification.Kind.ROUND_OPEN)
        text = gettext("Round %(number)s of %(event)s is open.")
        _post(event, text % {"number": round_.number, "event": event.name}, with_leaders=True)


def call_the_missing(event: Event, now: datetime) -> None:
    """Once a tournament's first round has been dealt to all who were on its page."""
    if (first := event.rounds.first()) and first.deals_at(now):
        began = set(Game.objects.filter(round=first).values_list("player", flat=True))
        tell(event, _entered(event) - began, Notification.Kind.ROUND_OPEN)


def finished(event: Event) -> None:
    tell(event, _entered(event), Notification.Kind.EVENT_RESULT)
    _post(event, gettext("%(event)s has finished.") % {"event": event.name}, with_leaders=True)


def tell(event: Event, player_ids: set[int], kind: Notification.Kind, page: str = "") -> None:
    path = event.get_absolute_url() + page
    notifications.notify(sorted(player_ids), kind, path, club_id=event.club_id, subject=event.name)


def _entered(event: Event) -> set[int]:
    return set(event.entrants.filter(state=Entrant.State.ENTERED).values_list("player", flat=True))


def _post(event: Event, text: str, with_leaders: bool = False) -> None:
    webhooks.post(event.club, text, event.get_absolute_url(), event if with_leaders else None)
