"""Live standings for a big screen. A wall has no controls, so framing one is harmless."""

from functools import lru_cache

import segno
from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.clickjacking import xframe_options_exempt

from games.common.pages import private_page, viewer_of
from games.events.queries.events import event_on_wall
from games.events.queries.standings import standings_of
from games.events.schemas.responses import shared_frame
from games.events.services.clock import current, current_access
from games.races.queries.races import race_standings
from games.races.schemas.races import race_view
from games.races.services.clock import current_race

_framed_by_anyone = csp_replace({"frame-ancestors": ["*"]})


@private_page
def event_wall(request: HttpRequest, code: str) -> HttpResponse:
    access = current_access(code, viewer_of(request))
    event = access.event
    frame = shared_frame(standings_of(event)) | {"socket": f"/ws/events/{event.code}/"}
    members_only = bool(event.club_id) and not access.organises
    return _wall(request, event.local_name, access.joining_path, frame, members_only)


@xframe_options_exempt
@_framed_by_anyone
@private_page
def shared_wall(request: HttpRequest, key: str) -> HttpResponse:
    """Its QR code has no invite, so the link lets nobody into a club."""
    event = current(event_on_wall(key))
    frame = shared_frame(standings_of(event), for_wall=True) | {"socket": f"/ws/walls/{key}/"}
    return _wall(request, event.local_name, event.get_absolute_url(), frame, bool(event.club_id))


@xframe_options_exempt
@_framed_by_anyone
@private_page
def race_wall(request: HttpRequest, code: str) -> HttpResponse:
    race = race_view(race_standings(current_race(code)), None)
    title = gettext("Room %(code)s") % {"code": race.code}
    return _wall(request, title, reverse("race", args=[race.code]), {"race": race})


def _wall(
    request: HttpRequest,
    title: str,
    path: str,
    frame: dict[str, object],
    members_only: bool = False,
) -> HttpResponse:
    link = request.build_absolute_uri(path)
    context = {
        "title": title,
        "link": link,
        "members_only": members_only,
        "qr": _qr_code(link),
        "frame": {**frame, "link": path, "now": timezone.now()},
    }
    return render(request, "overview/wall.html", context)


@lru_cache(32)
def _qr_code(link: str) -> str:
    return segno.make_qr(link).svg_data_uri(light="#fff", omitsize=True)
