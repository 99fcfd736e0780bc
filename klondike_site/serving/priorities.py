"""Which requests go first. The further a player has come, the sooner, so that in a crowd it is
the first page that is refused, and not the last step."""

import re

from admission import Priority

_ROUTES = {
    Priority.PLAYING: ["POST /api/v1/games/[^/]+/moves/", "GET /healthz", "GET /metrics"],
    Priority.SEATING: [
        "GET (/api/v1)?/games/[^/]+/",
        "GET /api/v1/games/[^/]+/moves/",
        "GET /api/v1/races/[^/]+/",
        "POST /api/v1/races/[^/]+/ready/",
        "POST /api/v1/events/[^/]+/rounds/[0-9]+/games/",
        "(GET|POST) /api/v1/quick-match/",  # a ticket lapses if it is not asked after
    ],
    Priority.STARTING: [
        "(POST|PUT|PATCH|DELETE) .*",
        "GET /(race/[^/]+|events/[^/]+|daily/[^/]+/play)/",
        "GET /jsi18n/.*",
    ],
}
_PATTERNS = {priority: re.compile("|".join(routes)) for priority, routes in _ROUTES.items()}


def priority_of(method: str, path: str) -> Priority:
    line = f"{method} {path}"
    found = (priority for priority, pattern in _PATTERNS.items() if pattern.fullmatch(line))
    return next(found, Priority.ARRIVING)
