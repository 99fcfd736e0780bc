"""What every page's frame needs to know."""

from django.http import HttpRequest

_SECTIONS = {
    "": "play",
    "sheet": "play",
    "daily": "daily",
    "games": "daily",
    "race": "race",
    "challenge": "race",
    "leaderboards": "boards",
}


def frame(request: HttpRequest) -> dict[str, object]:
    first = request.path.split("/")[1]
    return {
        **disguise(request),
        "section": _SECTIONS.get(first),
        "origin": request.build_absolute_uri("/")[:-1],
    }


def disguise(request: HttpRequest) -> dict[str, object]:
    """Every page keeps to the sheet until the player leaves it: even `/`, where logins end."""
    covered = request.COOKIES.get("klondike_covered") == "true"
    chosen = request.path == "/sheet/" or request.COOKIES.get("klondike_view") == "sheet"
    return {"in_sheet": chosen or covered, "covered": covered}
