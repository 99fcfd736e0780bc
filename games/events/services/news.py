"""Sends an event's news: notifications to its players, and messages to its club's chat."""

from collections.abc import Set
from datetime import datetime

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext

from games.clubs.queries import member_ids
from games.clubs.services import webhooks
from games.events.queries.standings import compute_standings, standings_of
from games.events.rules import format_points
from games.models import Entrant, Event, Game, Notification, Round
from games.models.club import ORGANISERS
from games.social.services import notifications

_LEADERS_POSTED = 5


def about_to_start(event: Event) -> None:
    """A club's members hear too, since they may have yet to join."""
    members = member_ids(event.club_id) if event.club_id else ()
    is_open = event.is_league and event.starts_at < event.created_at  # it may start earlier today
    kind = Notification.Kind.ROUND_OPEN if is_open else Notification.Kind.EVENT_STARTING
    notify(event, {*_entered(event), *members}, kind)


def notify_entrants(event: Event, kind: Notification.Kind) -> None:
    notify(event, _entered(event), kind)


def round_opened(event: Event, round_: Round) -> None:
    """A tournament's players are on its page already, so only its start is news."""
    if round_.number == 1:
        _post(event, gettext("%(event)s has started.") % {"event": event.name})
    elif event.is_league:
        notify_entrants(event, Notification.Kind.ROUND_OPEN)
        text = gettext("Round %(number)s of %(event)s is open.")
        _post(event, text % {"number": round_.number, "event": event.name}, with_leaders=True)


def notify_absent_entrants(event: Event, now: datetime) -> None:
    """Once a tournament's first round has been dealt to all who were on its page."""
    if (first := event.rounds.first()) and first.deals_at(now):
        began = set(Game.objects.filter(round=first).values_list("player", flat=True))
        notify(event, _entered(event) - began, Notification.Kind.ROUND_OPEN)


def finished(event: Event) -> None:
    _record_winners(event)
    notify_entrants(event, Notification.Kind.EVENT_RESULT)
    _post(event, gettext("%(event)s has finished.") % {"event": event.name}, with_leaders=True)


def has_new_winner(event: Event) -> bool:
    """Whether a finished event's winners differ from those last announced."""
    announced = event.entrants.filter(is_winner=True).values_list("pk", flat=True)
    return _winners(event) != set(announced)


def winner_changed(event: Event) -> None:
    """Announces a new winner, at most once. The caller holds the event's lock."""
    if not has_new_winner(event):
        return
    _record_winners(event)
    counted = event.entrants.exclude(state=Entrant.State.REMOVED).filter(player__is_active=True)
    organisers = member_ids(event.club_id, ORGANISERS) if event.club_id else {event.maker_id}
    players = counted.values_list("player", flat=True)
    notify(event, {*players, *filter(None, organisers)}, Notification.Kind.WINNER_CHANGED)
    with translation.override(settings.LANGUAGE_CODE):  # not the current request's language
        text = gettext("The winner of %(event)s has changed.")
    _post(event, text % {"event": event.name}, with_leaders=True)


def void_changed(game: Game, voided: bool) -> None:
    assert game.round is not None
    kind = Notification.Kind.RESULT_VOIDED if voided else Notification.Kind.RESULT_RESTORED
    notify(game.round.event, {game.player_id}, kind, f"rounds/{game.round.number}/")


def notify(event: Event, player_ids: Set[int], kind: Notification.Kind, page: str = "") -> None:
    """For a club's event, it skips anyone who is no longer a member."""
    if event.club_id:
        player_ids = player_ids & member_ids(event.club_id)
    path = event.get_absolute_url() + page
    notifications.notify(sorted(player_ids), kind, path, club_id=event.club_id, subject=event.name)


def leaders_for_chat(event: Event) -> list[str]:
    return [
        f"{r.rank}. {r.name if r.player_id else gettext(r.name)}: {format_points(r.points)}"
        for r in standings_of(event).rows[:_LEADERS_POSTED]
        if r.points
    ]


def _entered(event: Event) -> set[int]:
    entered = event.entrants.filter(state=Entrant.State.ENTERED).exclude(player=None)
    return set(entered.values_list("player", flat=True))


def _winners(event: Event) -> set[int]:
    return {row.entrant for row in compute_standings(event).winners}


def _record_winners(event: Event) -> None:
    event.entrants.filter(is_winner=True).update(is_winner=False)
    event.entrants.filter(pk__in=_winners(event)).update(is_winner=True)


def _post(event: Event, text: str, with_leaders: bool = False) -> None:
    webhooks.post(event.club, text, event.get_absolute_url(), event if with_leaders else None)
