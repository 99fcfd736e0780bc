"""Each route's priority at the gate (admission/gate.py).

    priority   for                                            refused if the expected wait passes
    PLAYING    moves by REST and open sockets' queries, for   -
               an account that has moved in five minutes
    CONNECTED  other open sockets' queries, and probes        -
    SEATING    opening a socket; with a token or a cookie,    20 s
               also a first move, a game, quick match
    STARTING   other writes, a race's or an event's page,     10 s
               the daily's table
    ARRIVING   everything else                                5 s
    LAST       anything, for a caller who has had its share   -

So under load it is a visitor's first page that is refused, and whoever is let in gets to a table.
A job that stays queued is refused in the end too, even a PLAYING one, after 30 s. A refusal costs
no query (klondike_site/refusals.py).
"""

import re

from admission.budgets import Client
from admission.gate import Priority

_ROUTES = {
    Priority.PLAYING: ["POST /api/v1/games/[^/]+/moves/"],
    Priority.CONNECTED: ["GET /healthz", "GET /metrics"],
    Priority.SEATING: [
        "GET (/api/v1)?/games/[^/]+/",
        "GET /api/v1/games/[^/]+/moves/",
        "GET /api/v1/races/[^/]+/",
        "POST /api/v1/races/[^/]+/ready/",
        "POST /api/v1/events/[^/]+/rounds/[0-9]+/games/",
        "(GET|POST) /api/v1/quick-match/",  # a ticket expires unless it is polled
    ],
    Priority.STARTING: [
        "(POST|PUT|PATCH|DELETE) .*",
        "GET /(race/[^/]+|events/[^/]+|daily/[^/]+/play)/",
        "GET /jsi18n/.*",
    ],
}
_PATTERNS = {priority: re.compile("|".join(routes)) for priority, routes in _ROUTES.items()}


def priority_of(method: str, path: str, client: Client) -> Priority:
    line = f"{method} {path}"
    found = (priority for priority, pattern in _PATTERNS.items() if pattern.fullmatch(line))
    priority = next(found, Priority.ARRIVING)
    if priority is Priority.PLAYING and not client.budget.is_playing:
        priority = Priority.SEATING
    if priority is Priority.SEATING and not client.has_credential:
        priority = Priority.STARTING
    return priority
