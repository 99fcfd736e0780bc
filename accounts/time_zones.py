"""Runs each request in its browser's time zone, which a script on every page puts in a cookie.

So `timezone.localdate()` is the player's own day. The daily's is `games.models.daily.today()`.
"""

from collections.abc import Callable
from datetime import UTC, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

COOKIE = "klondike_zone"
_ALWAYS_UTC = ("/admin/", "/embed/")  # the admin's labels say UTC, and shared caches keep embeds

View = Callable[[HttpRequest], HttpResponse]


def use_browsers_zone(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        name = None if request.path.startswith(_ALWAYS_UTC) else request.COOKIES.get(COOKIE)
        with timezone.override(zone_named(name)):
            return get_response(request)

    return middleware


def zone_named(name: str | None) -> tzinfo:
    """UTC if there is no such zone."""
    return ZoneInfo(name) if name and name in zone_names() else UTC


@cache
def zone_names() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})
