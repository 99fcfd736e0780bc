"""Sets clubs and events up through the API. They need the `easy_deals` fixture."""

from datetime import timedelta

from django.utils import timezone

from games.events.services.clock import advance_due_events
from games.events.services.dealing import prepare_deals
from games.play.services.endings import end_timed_games
from tests.decks import EASY_WIN


def ok(response):
    assert response.status_code < 300, response.content
    return response.json() if response.content else None


def new_club(owner, *members, **settings):
    club = ok(owner.post("clubs/", {"name": "Third floor", **settings}))
    for member in members:
        ok(member.post(f"clubs/{club['slug']}/join/", {"invite": club["invite"]}))
    return club


def plan(after=0, **changes):
    starts_at = (timezone.now() + timedelta(seconds=after)).isoformat()
    return {"name": "Friday cup", "format": "tournament", "starts_at": starts_at, **changes}


def new_event(organiser, *entrants, **changes):
    """Gives its code. It starts now, or `after` so many seconds."""
    code = ok(organiser.post("events/", plan(**changes)))["code"]
    for entrant in entrants:
        ok(entrant.post(f"events/{code}/join/"))
    return code


def run_chores():
    """What the server does by itself, with nobody connected."""
    end_timed_games()
    for _ in range(2):  # a round's deal may be found only once the round before has opened
        prepare_deals()
        advance_due_events()


def wait(clock, seconds):
    clock.shift(timedelta(seconds=seconds))
    run_chores()


def event(viewer, code):
    return ok(viewer.get(f"events/{code}/"))


def standings(viewer, code):
    return ok(viewer.get(f"events/{code}/standings/"))["results"]


def table(viewer, code):
    return [(row["rank"], row["player"], row["points"]) for row in standings(viewer, code)]


def entrant(viewer, code, name):
    return next(row["entrant"] for row in standings(viewer, code) if row["player"] == name)


def start(player, code, number=1):
    return ok(player.post(f"events/{code}/rounds/{number}/games/"))


def stop_after(player, game, moves):
    """Plays that many moves of the winning line, and resigns."""
    return player.play(game, *EASY_WIN[:moves], "R")


def news(player):
    return [each["kind"] for each in ok(player.get("notifications/"))["results"]]
