"""The Together place: what is on now, who is here, and the ways to start a race."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext

from accounts.models import Player
from games.clubs.queries import memberships_of
from games.common.errors import NotFoundError
from games.common.pages import page, viewer_of
from games.engine.rules import DRAWS
from games.events.queries.events import events_for
from games.models import Notification, Race
from games.races.queries.history import races_with
from games.races.queries.races import public_races, standings_of_races
from games.races.services.matchmaker import waiting
from games.races.views import hub_context, room_named
from games.social.queries import notifications_of
from games.social.schemas import NotificationView, notification_view
from games.social.services.presence import friends_here

_MOST_OWN_RACES = _MOST_INVITATIONS = 5
_MOST_RACES = _MOST_EVENTS = 10
_MOST_FRIENDS = 20
_INVITATIONS_READ = 20  # several friends may invite to one room


@page
def together(request: HttpRequest) -> HttpResponse:
    """With `?code=`, it redirects to that room."""
    viewer = viewer_of(request)
    typed, problem = request.GET.get("code", ""), ""
    if typed:
        try:
            return redirect("race", room_named(typed).code)
        except NotFoundError as error:
            problem = error.words(gettext)
    context = {
        **_now_context(viewer),
        **hub_context(viewer),
        "typed": typed,
        "problem": problem,
        "memberships": memberships_of(viewer) if viewer else [],
    }
    return render(request, "overview/together.html", context)


@page
def now(request: HttpRequest) -> HttpResponse:
    """The parts of the page that change, which static/js/races/whats-on.js polls for."""
    return render(request, "overview/now/all.html", _now_context(viewer_of(request)))


def _now_context(viewer: Player | None) -> dict[str, object]:
    """A private room's code appears only for those who sit in it, or were invited to it."""
    context: dict[str, object] = {
        "draws_sought": [draw for draw in DRAWS if _is_sought(draw, viewer)],
        "in_progress": standings_of_races([race.pk for race in public_races()[:_MOST_RACES]]),
        "events": events_for(viewer).filter(ended_at=None)[:_MOST_EVENTS],
    }
    if viewer:
        own = list(races_with(viewer).filter(finished_at=None).order_by("-pk")[:_MOST_OWN_RACES])
        context["own_races"] = own
        if not viewer.is_guest:
            context |= _friends_context(viewer, own)
    return context


def _friends_context(viewer: Player, own_races: list[Race]) -> dict[str, object]:
    """`lobby` is the viewer's room to which a friend would be invited."""
    rooms = (race for race in own_races if race.kind == Race.Kind.PRIVATE)
    lobby = next((room for room in rooms if room.starts_at is None), None)
    return {
        "invitations": _invitations_of(viewer),
        "friends_here": friends_here(viewer)[:_MOST_FRIENDS],
        "lobby": lobby,
        "seated": lobby.seats.values_list("player", flat=True) if lobby else [],
    }


def _is_sought(draw: int, viewer: Player | None) -> bool:
    """Whether another person waits for a quick match. Programs meet only programs."""
    people = waiting(draw).filter(via_api=False, player__is_active=True)
    return (people.exclude(player=viewer) if viewer else people).exists()


def _invitations_of(viewer: Player) -> list[NotificationView]:
    """The latest to each room. One that can no longer be accepted has been withdrawn."""
    received = notifications_of(viewer).filter(kind=Notification.Kind.ROOM_INVITATION)
    latest: dict[str, Notification] = {}
    for each in received[:_INVITATIONS_READ]:
        latest.setdefault(each.path, each)
    return [notification_view(each) for each in list(latest.values())[:_MOST_INVITATIONS]]
