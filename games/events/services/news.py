"""Sends an event's news: notifications to its players, and messages to its club's chat."""

from datetime import datetime

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import translation
from django.utils.translation import gettext

from accounts.models import Player
from games.clubs.queries import members_of
from games.clubs.services import webhooks
from games.events.queries.events import winners_of
from games.events.queries.standings import standings_of
from games.events.rules import format_points
from games.models import Entrant, Event, Game, Notification, Round
from games.models.club import ORGANISERS
from games.social.services import notifications

_LEADERS_POSTED = 5


def about_to_start(event: Event) -> None:
    """A club's members hear too, since they may have yet to join."""
    is_open = event.is_league and event.starts_at < event.created_at  # it may start earlier today
    kind = Notification.Kind.ROUND_OPEN if is_open else Notification.Kind.EVENT_STARTING
    _notify(event, members_of(event.club_id) if event.club_id else _entered(event), kind)


def notify_entrants(event: Event, kind: Notification.Kind) -> None:
    _notify(event, _entered(event), kind)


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
        began = Game.objects.filter(round=first).values("player")
        _notify(event, _entered(event).exclude(pk__in=began), Notification.Kind.ROUND_OPEN)


def finished(event: Event, winners: set[int]) -> None:
    _record_winners(event, winners)
    notify_entrants(event, Notification.Kind.EVENT_RESULT)
    _post(event, gettext("%(event)s has finished.") % {"event": event.name}, with_leaders=True)


def announced_winners(event: Event) -> set[int]:
    return set(winners_of(event).values_list("pk", flat=True))


def winner_changed(event: Event, winners: set[int]) -> None:
    """Announces a new winner, at most once. The caller holds the event's lock."""
    if winners == announced_winners(event):
        return
    _record_winners(event, winners)
    counted = event.entrants.exclude(state=Entrant.State.REMOVED).filter(player__is_active=True)
    organisers = members_of(event.club_id, ORGANISERS) if event.club_id else [event.maker_id]
    told = Player.objects.filter(Q(pk__in=counted.values("player")) | Q(pk__in=organisers))
    _notify(event, told, Notification.Kind.WINNER_CHANGED)
    with translation.override(settings.LANGUAGE_CODE):  # not the current request's language
        text = gettext("The winner of %(event)s has changed.")
    _post(event, text % {"event": event.name}, with_leaders=True)


def void_changed(game: Game, voided: bool) -> None:
    assert game.round is not None
    kind = Notification.Kind.RESULT_VOIDED if voided else Notification.Kind.RESULT_RESTORED
    notify_player(game.round.event, game.player_id, kind, f"rounds/{game.round.number}/")


def notify_player(event: Event, player_id: int, kind: Notification.Kind, page: str = "") -> None:
    _notify(event, Player.objects.filter(pk=player_id), kind, page)


def leaders_for_chat(event: Event) -> list[str]:
    return [
        f"{r.rank}. {r.name if r.player_id else gettext(r.name)}: {format_points(r.points)}"
        for r in standings_of(event).rows[:_LEADERS_POSTED]
        if r.points
    ]


def _notify(
    event: Event, players: QuerySet[Player], kind: Notification.Kind, page: str = ""
) -> None:
    """For a club's event, it skips anyone who is no longer a member."""
    if event.club_id:
        players = members_of(event.club_id).filter(pk__in=players)
    path = event.get_absolute_url() + page
    notifications.notify_crowd(players, kind, path, club_id=event.club_id, subject=event.name)


def _entered(event: Event) -> QuerySet[Player]:
    return Player.objects.filter(entries__event=event, entries__state=Entrant.State.ENTERED)


def _record_winners(event: Event, winners: set[int]) -> None:
    event.entrants.filter(is_winner=True).update(is_winner=False)
    event.entrants.filter(pk__in=winners).update(is_winner=True)


def _post(event: Event, text: str, with_leaders: bool = False) -> None:
    webhooks.post(event.club, text, event.get_absolute_url(), event if with_leaders else None)
