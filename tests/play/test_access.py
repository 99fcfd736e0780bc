"""Every route, by a game's owner, another account, a guest and a stranger."""

import pytest

from games.puzzles.rules.catalogue import catalogue
from games.urls import api_routes as urlpatterns
from tests.client import Api
from tests.decks import EASY_WIN
from tests.events.organising import new_club, new_event, standings, start
from tests.factories import stock_ladder
from tests.races.racing import room, running

ROUTES = {
    "POST guests/": (201, 201, 201, 201),
    "GET games/": (200, 200, 200, 401),
    "POST games/": (201, 201, 201, 401),
    "GET games/{open}/": (200, 404, 404, 401),
    "GET games/{ended}/": (200, 404, 404, 401),
    "GET games/{open}/moves/": (200, 404, 404, 401),
    "POST games/{open}/moves/": (200, 404, 404, 401),
    "POST games/{open}/hint/": (200, 404, 404, 401),
    "POST games/{open}/advice/": (200, 404, 404, 401),
    "GET games/{open}/analysis/": (403, 404, 404, 404),
    "GET games/{ended}/analysis/": (202, 202, 202, 202),
    "POST games/{ended}/mistakes/1/": (404, 404, 404, 401),
    "GET games/{open}/news/": (403, 404, 404, 401),
    "GET games/{ended}/news/": (200, 404, 404, 401),
    "GET trophies/": (200, 200, 200, 401),
    "GET trophies/news/": (200, 200, 200, 401),
    "GET games/{open}/replay/": (200, 404, 404, 404),
    "GET games/{ended}/replay/": (200, 200, 200, 200),
    "GET games/{daily}/replay/": (200, 404, 404, 404),
    "GET games/{open}/review/": (403, 404, 404, 404),
    "GET games/{ended}/review/": (200, 200, 200, 200),
    "POST games/{open}/report/": (403, 404, 404, 401),
    "POST games/{daily}/report/": (204, 204, 403, 401),
    "POST offline-games/": (201, 409, 409, 401),
    "POST deals/": (200, 200, 200, 200),
    "GET daily/today/": (200, 200, 200, 200),
    "POST daily/today/games/": (201, 201, 201, 401),
    "GET leaderboards/daily/today/": (200, 200, 200, 200),
    "GET leaderboards/scores/": (200, 200, 200, 200),
    "GET leaderboards/streaks/": (200, 200, 200, 200),
    "GET leaderboards/ratings/": (200, 200, 200, 200),
    "GET leaderboards/ladder/": (200, 200, 200, 200),
    "GET leaderboards/puzzles/": (200, 200, 200, 200),
    "GET ladder/": (200, 200, 200, 401),
    "POST ladder/games/": (201, 201, 201, 401),
    "GET puzzles/": (200, 200, 200, 401),
    "POST puzzles/next/": (200, 200, 200, 401),
    "POST puzzles/streak/": (200, 200, 200, 401),
    "POST puzzles/retry/": (404, 404, 404, 401),
    "GET puzzles/daily/": (200, 200, 200, 200),
    "GET puzzles/{puzzle}/": (200, 200, 200, 200),
    "POST puzzles/{puzzle}/attempts/": (200, 200, 200, 401),
    "GET lessons/": (200, 200, 200, 200),
    "POST lessons/{lesson}/done/": (200, 200, 200, 401),
    "GET quick-match/": (200, 200, 200, 401),
    "POST quick-match/": (200, 200, 200, 401),
    "DELETE quick-match/": (200, 200, 200, 401),
    "GET races/": (200, 200, 200, 200),
    "POST races/": (201, 201, 201, 401),
    "GET races/{room}/": (200, 200, 200, 200),
    "GET races/{room}/table/": (403, 403, 403, 403),
    "GET races/{finished}/table/": (200, 200, 200, 200),
    "GET races/{room}/replay/": (404, 404, 404, 404),
    "POST races/{room}/react/": (204, 204, 204, 401),
    "POST races/{room}/ready/": (204, 204, 204, 401),
    "POST races/{room}/options/": (200, 403, 403, 401),
    "PATCH races/{room}/options/": (200, 403, 403, 401),
    "POST races/{room}/remove/": (404, 403, 403, 401),
    "GET races/{room}/removed/": (200, 403, 403, 401),
    "DELETE races/{room}/removed/999/": (404, 403, 403, 401),
    "POST races/{room}/bots/": (200, 403, 403, 401),
    "POST races/{room}/leave/": (204, 403, 403, 401),
    "POST races/{room}/join/": (200, 200, 200, 401),
    "POST races/{room}/start/": (403, 403, 403, 401),
    "POST races/{finished}/rematch/": (200, 403, 403, 401),
    "GET players/owner/": (200, 200, 200, 200),
    "GET players/{guest}/": (404, 404, 404, 404),
    "GET players/owner/games/": (200, 200, 200, 200),
    "GET players/{guest}/games/": (404, 404, 404, 404),
    "POST players/owner/report/": (403, 204, 403, 401),
    "GET clubs/": (200, 200, 200, 401),
    "POST clubs/": (201, 201, 403, 401),
    "GET clubs/{club}/": (200, 404, 404, 404),
    "PATCH clubs/{club}/": (200, 404, 404, 401),
    "GET clubs/{club}/members/": (200, 404, 404, 404),
    "PUT clubs/{club}/members/friend/": (200, 404, 404, 401),
    "POST clubs/{club}/join/": (200, 404, 404, 401),
    "POST clubs/{club}/invite/": (200, 404, 404, 401),
    "POST clubs/{club}/leave/": (403, 404, 404, 401),
    "GET events/": (200, 200, 200, 200),
    "GET events/?club={club}": (200, 404, 404, 404),
    "GET leaderboards/scores/?club={club}": (200, 404, 404, 404),
    "POST events/": (201, 201, 201, 401),
    "GET events/{private}/": (200, 404, 404, 404),
    "POST events/{private}/join/": (200, 404, 404, 401),
    "POST events/{private}/rounds/1/games/": (200, 404, 404, 401),
    "GET events/{private}/rounds/1/": (200, 404, 404, 404),
    "GET events/{private}/standings/": (200, 404, 404, 404),
    "GET events/{private}/standings.csv": (200, 404, 404, 404),
    "GET events/{private}/calendar.ics": (200, 404, 404, 404),
    "PUT events/{private}/wall/": (200, 404, 404, 401),
    "DELETE events/{private}/wall/": (204, 404, 404, 401),
    "PUT events/{private}/rounds/1/voids/{entrant}/": (204, 404, 404, 401),
    "DELETE events/{private}/rounds/1/voids/{entrant}/": (204, 404, 404, 401),
    "PUT events/{private}/removed/{entrant}/": (204, 404, 404, 401),
    "DELETE events/{private}/removed/{entrant}/": (204, 404, 404, 401),
    "POST events/{private}/leave/": (204, 404, 404, 401),
    "POST events/{private}/cancel/": (403, 404, 404, 401),
    "PUT events/{private}/": (403, 404, 404, 401),
    "DELETE clubs/{club}/members/friend/": (204, 404, 404, 401),
    "DELETE clubs/{club}/": (403, 404, 404, 401),
    "GET events/{event}/": (200, 200, 200, 200),
    "GET events/{event}/standings/": (200, 200, 200, 200),
    "GET events/{event}/standings.csv": (200, 200, 200, 200),
    "POST events/{event}/join/": (200, 200, 200, 401),
    "POST events/{event}/rounds/1/games/": (403, 403, 403, 401),
    "POST events/{event}/stop/": (403, 403, 403, 401),
    "PUT events/{event}/": (200, 403, 403, 401),
    "PUT events/{event}/wall/": (200, 403, 403, 401),
    "PUT events/{event}/removed/{entrant}/": (404, 403, 403, 401),
    "PUT events/{event}/rounds/1/voids/{entrant}/": (404, 403, 403, 401),
    "POST events/{event}/cancel/": (200, 403, 403, 401),
    "GET following/": (200, 200, 200, 401),
    "PUT following/friend/": (204, 204, 403, 401),
    "DELETE following/friend/": (204, 204, 204, 401),
    "GET blocked/": (200, 200, 200, 401),
    "PUT blocked/friend/": (204, 204, 403, 401),
    "DELETE blocked/friend/": (204, 204, 204, 401),
    "POST invitations/": (204, 204, 403, 401),
    "GET notifications/": (200, 200, 200, 401),
    "POST notifications/read/": (204, 204, 204, 401),
}
PAGES = {
    "/": (200, 200, 200, 200),
    "/sheet/": (200, 200, 200, 200),
    "/offline/": (200, 200, 200, 200),
    "/service-worker.js": (200, 200, 200, 200),
    "/daily/": (200, 200, 200, 200),
    "/daily/2026-01-01/?draw=3": (200, 200, 200, 200),
    "/games/{practice}/": (200, 404, 404, 302),
    "/games/{daily}/": (302, 404, 404, 302),
    "/replays/{open}/": (200, 404, 404, 404),
    "/replays/{ended}/": (200, 200, 200, 200),
    "/deals/pysol-7/": (200, 200, 200, 200),
    "/embed/daily/": (200, 200, 200, 200),
    "/embed/scores/?club={club}": (404, 404, 404, 404),
    "/language/": (200, 200, 200, 200),
    "/accounts/name/": (200, 200, 302, 302),
    "/mistakes/": (200, 200, 200, 200),
    "/mistakes/{ended}/1/": (302, 404, 404, 302),
    "/puzzles/": (200, 200, 200, 200),
    "/puzzles/next/?theme=wrong_king": (200, 200, 200, 200),
    "/puzzles/streak/": (200, 200, 200, 200),
    "/puzzles/retry/": (200, 200, 200, 200),
    "/puzzles/daily/": (200, 200, 200, 200),
    "/puzzles/offline/": (200, 200, 200, 200),
    "/puzzles/positions.json": (200, 200, 200, 200),
    "/puzzles/nosuch/": (404, 404, 404, 404),
    "/lessons/": (200, 200, 200, 200),
    "/lessons/first-game/": (200, 200, 200, 200),
    "/lessons/{lesson}/": (200, 200, 200, 200),
    "/leaderboards/": (200, 200, 200, 200),
    "/leaderboards/scores/?scoring=vegas": (200, 200, 200, 200),
    "/leaderboards/streaks/?page=9": (200, 200, 200, 200),
    "/leaderboards/ratings/": (200, 200, 200, 200),
    "/leaderboards/ladder/?draw=3": (200, 200, 200, 200),
    "/leaderboards/puzzles/": (200, 200, 200, 200),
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
    "/challenge/{daily}/": (403, 404, 404, 404),
    "/race/{room}/wall/": (200, 200, 200, 200),
    "/clubs/": (200, 200, 200, 200),
    "/clubs/{club}/": (200, 404, 404, 404),
    "/clubs/{club}/members/": (200, 404, 404, 404),
    "/clubs/{club}/settings/": (200, 404, 404, 404),
    "/clubs/{club}/join/{invite}/": (302, 200, 200, 200),
    "/clubs/{club}/join/wrong/": (302, 404, 404, 404),
    "/leaderboards/?club={club}": (200, 404, 404, 404),
    "/leaderboards/?following=true": (200, 200, 200, 401),
    "/events/": (200, 200, 200, 200),
    "/events/?club={club}": (200, 404, 404, 404),
    "/events/new/": (200, 200, 200, 200),
    "/events/new/?club={club}": (200, 404, 404, 404),
    "/events/{private}/": (200, 404, 404, 404),
    "/events/{private}/edit/": (302, 404, 404, 404),
    "/events/{private}/standings/": (200, 404, 404, 404),
    "/events/{private}/rounds/1/": (200, 404, 404, 404),
    "/events/{private}/rounds/1/replay/": (302, 404, 404, 404),
    "/events/{private}/rounds/2/": (404, 404, 404, 404),
    "/events/{private}/wall/": (200, 404, 404, 404),
    "/events/{event}/": (200, 200, 200, 200),
    "/events/{event}/edit/": (200, 403, 403, 403),
    "/events/{event}/wall/": (200, 200, 200, 200),
    "/walls/{event}/": (404, 404, 404, 404),
    "/friends/": (200, 200, 302, 302),
    "/notifications/": (200, 200, 200, 302),
    "/trophies/": (200, 200, 200, 200),
    "/players/owner/": (200, 200, 200, 200),
    "/improve/": (200, 200, 200, 200),
    "/together/": (200, 200, 200, 200),
    "/together/now/": (200, 200, 200, 200),
    "/me/": (200, 200, 200, 200),
    "/me/games/": (302, 302, 200, 302),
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
    "attempts": {"moves": []},
    "report": {"note": "Too quick"},
    "react": {"reaction": "gg"},
    "remove": {"seat": 999},
    "offline-games": {"id": "0123456789abcdef", "number": 7, "log": [["R", 0]]},
    "deals": {"number": 7},
    "clubs": {"name": "Sales"},
    "events": (_PLAN := {"name": "Cup", "format": "league", "starts_at": "2026-06-20T09:00Z"}),
    "{event}": _PLAN,
    "{private}": _PLAN,
    "{entrant}": {"reason": "Helped"},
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
    names["lesson"] = "runs"
    names["puzzle"] = min(catalogue())
    friend = account("friend")
    names["room"] = room(owner, friend)
    names["finished"], *racing = running(clock, owner, friend)
    for player, game in zip((owner, friend), racing, strict=True):
        player.play(game, "R")
    club = new_club(owner, friend)
    names |= {"club": club["slug"], "invite": club["invite"], "event": new_event(owner, after=3600)}
    names["private"] = new_event(owner, owner, friend, club=club["slug"], rounds=2)
    start(owner, names["private"])
    names["entrant"] = standings(owner, names["private"])[0]["entrant"]
    return [owner, account("other"), Api(api.player), Api()], names


@pytest.mark.slow
def test_every_route(scene):
    callers, names = scene
    found, reached = {}, set()
    for route in ROUTES:
        method, path = route.format(**names).split()
        bodies = BODIES | {"invitations": {"player": "friend", "game": names["ended"]}}
        body = [] if method in ("GET", "DELETE") else [bodies.get(route.split()[1].split("/")[-2])]
        answers = [getattr(caller, method.lower())(path, *body) for caller in callers]
        found[route] = tuple(answer.status_code for answer in answers)
        reached.add(answers[0].resolver_match.func)
        if answers[-1].status_code != 404:
            is_public_read = method == "GET" and answers[-1].status_code in (200, 202, 403)
            assert answers[-1].get("Access-Control-Allow-Origin") == (
                "*" if is_public_read else None
            )
        assert "Access-Control-Allow-Credentials" not in answers[0]
    assert found == ROUTES
    assert reached == {pattern.callback for pattern in urlpatterns}


@pytest.mark.slow
def test_every_page(scene):
    callers, names = scene
    found = {
        page: tuple(caller.client.get(page.format(**names)).status_code for caller in callers)
        for page in PAGES
    }
    assert found == PAGES


def test_only_embedded_boards_and_shared_walls_may_be_framed(scene):
    callers, names = scene
    for page in PAGES:
        answer = callers[0].client.get(page.format(**names))
        policy = answer["Content-Security-Policy"]
        refusals = answer.get("X-Frame-Options") == "DENY", "frame-ancestors 'none'" in policy
        is_framed = page.startswith(("/embed/", "/race/{room}/wall/", "/walls/"))
        assert refusals == (not is_framed,) * 2, page
