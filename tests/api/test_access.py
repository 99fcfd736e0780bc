"""Every route, by a game's owner, another account, a guest and a stranger."""

import pytest

from games.api.urls import urlpatterns
from tests.api.client import Api
from tests.api.racing import room, running
from tests.decks import EASY_WIN
from tests.factories import stock_ladder

ROUTES = {
    "POST guests/": (201, 201, 201, 201),
    "GET games/": (200, 200, 200, 401),
    "POST games/": (201, 201, 201, 401),
    "GET games/{open}/": (200, 404, 404, 401),
    "GET games/{ended}/": (200, 404, 404, 401),
    "POST games/{open}/moves/": (200, 404, 404, 401),
    "POST games/{open}/hint/": (200, 404, 404, 401),
    "POST games/{open}/advice/": (200, 404, 404, 401),
    "GET games/{open}/analysis/": (403, 404, 404, 404),
    "GET games/{ended}/analysis/": (202, 202, 202, 202),
    "POST games/{ended}/mistakes/1/": (404, 404, 404, 401),
    "GET games/{open}/replay/": (200, 404, 404, 404),
    "GET games/{ended}/replay/": (200, 200, 200, 200),
    "GET games/{daily}/replay/": (200, 404, 404, 404),
    "GET games/{open}/review/": (403, 404, 404, 404),
    "GET games/{ended}/review/": (200, 200, 200, 200),
    "POST games/{open}/report/": (403, 404, 404, 401),
    "POST games/{daily}/report/": (204, 204, 403, 401),
    "GET daily/today/": (200, 200, 200, 200),
    "POST daily/today/games/": (201, 201, 201, 401),
    "GET leaderboards/daily/today/": (200, 200, 200, 200),
    "GET leaderboards/scores/": (200, 200, 200, 200),
    "GET leaderboards/streaks/": (200, 200, 200, 200),
    "GET leaderboards/ratings/": (200, 200, 200, 200),
    "GET leaderboards/ladder/": (200, 200, 200, 200),
    "GET ladder/": (200, 200, 200, 401),
    "POST ladder/games/": (201, 201, 201, 401),
    "GET quick-match/": (200, 200, 200, 401),
    "POST quick-match/": (200, 200, 200, 401),
    "DELETE quick-match/": (200, 200, 200, 401),
    "GET races/": (200, 200, 200, 200),
    "POST races/": (201, 201, 201, 401),
    "GET races/{room}/": (200, 200, 200, 200),
    "POST races/{room}/react/": (204, 403, 403, 401),
    "POST races/{room}/ready/": (204, 204, 204, 401),
    "POST races/{room}/options/": (200, 403, 403, 401),
    "POST races/{room}/remove/": (404, 403, 403, 401),
    "POST races/{room}/leave/": (204, 403, 403, 401),
    "POST races/{room}/join/": (200, 200, 200, 401),
    "POST races/{room}/start/": (403, 403, 403, 401),
    "POST races/{finished}/rematch/": (200, 403, 403, 401),
    "GET players/owner/": (200, 200, 200, 200),
    "GET players/{guest}/": (404, 404, 404, 404),
}
PAGES = {
    "/": (200, 200, 200, 200),
    "/sheet/": (200, 200, 200, 200),
    "/daily/": (200, 200, 200, 200),
    "/daily/2026-01-01/?draw=3": (200, 200, 200, 200),
    "/games/{practice}/": (200, 404, 404, 302),
    "/games/{daily}/": (302, 404, 404, 302),
    "/replays/{open}/": (200, 404, 404, 404),
    "/replays/{ended}/": (200, 200, 200, 200),
    "/mistakes/": (200, 200, 200, 200),
    "/mistakes/{ended}/1/": (404, 404, 404, 302),
    "/leaderboards/": (200, 200, 200, 200),
    "/leaderboards/scores/?scoring=vegas": (200, 200, 200, 200),
    "/leaderboards/streaks/?page=9": (200, 200, 200, 200),
    "/leaderboards/ratings/": (200, 200, 200, 200),
    "/leaderboards/ladder/?draw=3": (200, 200, 200, 200),
    "/ladder/": (200, 200, 200, 200),
    "/report/{daily}/": (200, 200, 302, 302),
    "/report/{practice}/": (200, 404, 302, 302),
    "/race/": (200, 200, 200, 200),
    "/race/?code={room}": (302, 302, 302, 302),
    "/race/{room}/": (200, 200, 200, 200),
    "/race/{room}/replay/": (302, 302, 302, 302),
    "/race/{finished}/replay/": (200, 200, 200, 200),
    "/race/NOSUCH/": (404, 404, 404, 404),
    "/challenge/{ended}/": (200, 200, 200, 200),
    "/challenge/{daily}/": (404, 404, 404, 404),
    "/players/owner/": (200, 200, 200, 200),
    "/me/": (302, 302, 200, 302),
    "/accounts/": (200, 200, 302, 302),
    "/accounts/delete/": (200, 200, 302, 302),
    "/accounts/download/": (200, 200, 302, 302),
    "/accounts/email/": (200, 200, 302, 302),
    "/accounts/password/change/": (200, 200, 302, 302),
    "/accounts/password/set/": (302, 302, 302, 302),
    "/accounts/signup/": (302, 302, 200, 200),
    "/admin/": (302, 302, 302, 302),
    "/api/docs/": (200, 200, 200, 200),
}
BODIES = {
    "moves": {"seq": 1, "move": "D"},
    "report": {"note": "Too quick"},
    "react": {"reaction": "gg"},
    "remove": {"seat": 999},
}


@pytest.fixture
def scene(clock, account, api, solver, easy_deals):
    owner = account("owner")
    games = {
        "open": owner.ranked_game(),
        "ended": owner.play(owner.ranked_game(), *EASY_WIN),
        "daily": owner.win_daily(),
        "practice": owner.start_daily(),
    }
    names = {name: game["id"] for name, game in games.items()} | {"guest": api.player.username}
    stock_ladder(1000, 1000, 1000)
    friend = account("friend")
    names["room"] = room(owner, friend)
    names["finished"], *racing = running(clock, owner, friend)
    for player, game in zip((owner, friend), racing, strict=True):
        player.play(game, "R")
    return [owner, account("other"), Api(api.player), Api()], names


def test_every_route(scene):
    callers, names = scene
    found, reached = {}, set()
    for route in ROUTES:
        method, path = route.format(**names).split()
        body = BODIES.get(path.split("/")[-2])
        answers = [
            c.post(path, body) if method == "POST" else getattr(c, method.lower())(path)
            for c in callers
        ]
        found[route] = tuple(answer.status_code for answer in answers)
        reached.add(answers[0].resolver_match.func)
        if answers[-1].status_code != 404:
            is_public_read = method == "GET" and answers[-1].status_code in (200, 202)
            assert answers[-1].get("Access-Control-Allow-Origin") == (
                "*" if is_public_read else None
            )
        assert "Access-Control-Allow-Credentials" not in answers[0]
    assert found == ROUTES
    assert reached == {pattern.callback for pattern in urlpatterns}


def test_every_page(scene):
    callers, names = scene
    found = {
        page: tuple(caller.client.get(page.format(**names)).status_code for caller in callers)
        for page in PAGES
    }
    assert found == PAGES
