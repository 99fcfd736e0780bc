"""The Together place: what is on now, who is here, and the ways to start a race."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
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
from games.races.queries.recordings import recordings_for
from games.races.services.matchmaker import waiting
from games.races.views import hub_context, room_named
from games.social.queries import notifications_of
from games.social.schemas import NotificationView, notification_view
from games.social.services.presence import friends_here

_MOST_OWN_RACES = _MOST_INVITATIONS = 5
_MOST_RACES = _MOST_EVENTS = 10
_MOST_FRIENDS = 20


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
        "recorded_draws": [draw for draw in DRAWS if recordings_for(viewer, draw).exists()],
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
        context["lobby"] = next((race for race in own if race.starts_at is None), None)
    if viewer and not viewer.is_guest:
        context["invitations"] = _invitations_of(viewer)
        context["friends_here"] = friends_here(viewer)[:_MOST_FRIENDS]
    return context


def _is_sought(draw: int, viewer: Player | None) -> bool:
    """Whether another person waits for a quick match. Programs meet only programs."""
    people = waiting(draw).filter(via_api=False, player__is_active=True)
    return (people.exclude(player=viewer) if viewer else people).exists()


def _invitations_of(viewer: Player) -> list[NotificationView]:
    """The latest to each room that has yet to start, and that the viewer has not joined."""
    received = notifications_of(viewer).filter(kind=Notification.Kind.ROOM_INVITATION)
    latest: dict[str, Notification] = {}
    for each in received[: _MOST_INVITATIONS * 4]:
        latest.setdefault(each.path, each)
    codes = [path.strip("/").rpartition("/")[2] for path in latest]
    rooms = Race.objects.filter(code__in=codes, starts_at=None).exclude(seats__player=viewer)
    paths = {reverse("race", args=[room.code]) for room in rooms if viewer.pk not in room.removed}
    standing = [each for path, each in latest.items() if path in paths]
    return [notification_view(each) for each in standing[:_MOST_INVITATIONS]]
