"""The context processor: what the base template needs on every page."""

from django.http import HttpRequest

from accounts.access import reason_to_refuse
from accounts.models import Player
from games.common.runtime import gate
from siteconfig.current import site

_BUSY_WAIT = 0.1  # seconds in the queue, from which a page puts off what can wait
# The navigation's five places, each with the first segments of its pages' paths.
_PLACES = {
    "play": ("", "sheet", "deals", "games"),
    "daily": ("daily",),
    "improve": ("improve", "puzzles", "lessons", "ladder", "mistakes", "replays", "rules"),
    "together": ("together", "race", "challenge", "events", "clubs", "friends", "players"),
    "me": ("me", "trophies", "leaderboards", "report", "notifications", "accounts", "language"),
}
_PLACE_OF = {segment: place for place, segments in _PLACES.items() for segment in segments}


def base_context(request: HttpRequest) -> dict[str, object]:
    first = request.path.split("/")[1]
    config = site()
    is_shut_out = config.is_private and bool(
        reason_to_refuse(getattr(request, "user", None), config)
    )
    return {
        "this_site": config,  # allauth has a `site` of its own
        "is_announcing": config.announcement
        and request.COOKIES.get("klondike_read") != config.announcement_id
        and not is_shut_out,
        "is_shut_out": is_shut_out,
        **disguise(request),
        **_viewer(request),
        "is_server_busy": gate.expected_wait() > _BUSY_WAIT,
        "section": _PLACE_OF.get(first),
        "origin": request.build_absolute_uri("/")[:-1],
    }


def disguise(request: HttpRequest) -> dict[str, object]:
    """The spreadsheet look stays on every page until it is turned off, even `/` after a login."""
    covered = request.COOKIES.get("klondike_covered") == "true"
    chosen = request.path == "/sheet/" or request.COOKIES.get("klondike_view") == "sheet"
    return {"in_sheet": chosen or covered, "covered": covered}


def _viewer(request: HttpRequest) -> dict[str, object]:
    """Plain values, since each look-up that a template makes on the lazy `user` is slow."""
    user = getattr(request, "user", None)
    player = user if isinstance(user, Player) else None
    known = player or getattr(request, "guest", None)
    return {
        "is_player": player is not None,
        "has_account": player is not None and not player.is_guest,
        "player_id": str(known.pk) if known else "",
        "preferences": player and player.preferences,
    }
