"""The cases outside the admin, in the order that they run. Those that destroy the most are last."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from admission.json_limits import MOST_VALUES
from benchmarks.abuse.sweep.case import Case, Fields
from benchmarks.abuse.wire import as_json
from games.models import Game
from games.models.event import MOST_ROUNDS
from games.offline.services import LONGEST_OFFLINE_LOG
from games.play.schemas.requests import LONGEST_DECK_TEXT
from games.play.services.moves import LONGEST_LOG
from games.puzzles.rules.catalogue import catalogue
from games.puzzles.schemas import MOST_MOVES
from games.rankings.tab import all_tabs
from klondike_site.form_limits import LARGEST_FORM
from tests.decks import EASY, EASY_WIN
from tests.server import PASSWORD

API = "/api/v1"
VETERAN, ORGANISER = "veteran", "organiser"

_LONG, _OPEN = "{long_game.public_id}", "{long_open_game.public_id}"
_LAST_SEQ = LONGEST_LOG - 1
_LONGEST_DECK = (EASY + "\n" * LONGEST_DECK_TEXT)[:LONGEST_DECK_TEXT]
_LONGEST_UPLOAD = [["D", ms] for ms in range(LONGEST_OFFLINE_LOG)] + [["R", 10**6]]
_NOTE = {"note": "é" * 500}
_HEADER = 15_000  # bytes, of the 16 KB that a request's head may have
_PING = {"type": "ping"}


def _reads(*paths: str, by: str | None = VETERAN, expected: int = 200) -> list[Case]:
    return [Case(f"GET {path}", expected, by=by) for path in paths]


def _next_move(scene: Any) -> Fields:
    """A repeat sends the same move again, which is looked up in the log."""
    seq = Game.objects.get(pk=scene["long_open_game"].pk).seq + 1
    return {"type": "move", "seq": seq, "move": "D"}


def _plan(scene: Any) -> Fields:
    start = timezone.now() + timedelta(days=9)
    return {"name": scene.name, "format": "league", "starts_at": str(start), "rounds": MOST_ROUNDS}


def _sign_up(scene: Any) -> Fields:
    return {"username": scene.name, "password1": PASSWORD, "email": scene.address}


_GAMES = [
    *_reads("/", "/sheet/", "/rules/", "/deals/7/", "/deals/pysol-32001.", f"/games/{_OPEN}/"),
    *_reads(f"/replays/{_LONG}/", f"/mistakes/{_LONG}/{_LAST_SEQ}/", "/mistakes/?round"),
    *_reads("/mistakes/?theme=wrong_king&again=1"),
    *_reads("/puzzles/", "/puzzles/next/?theme=wrong_king", "/puzzles/streak/", "/puzzles/retry/"),
    *_reads("/puzzles/daily/", f"/puzzles/{min(catalogue())}/"),
    *_reads("/puzzles/offline/", "/puzzles/positions.json"),
    *_reads("/lessons/", "/lessons/counting/", "/lessons/first-game/"),
    *_reads("/offline/", "/offline/player/", "/service-worker.js", "/report/{won.public_id}/"),
    *_reads(f"{API}/games/?limit=100", f"{API}/games/?limit=100&status=won&kind=solo"),
    *_reads(f"{API}/games/{_OPEN}/", f"{API}/games/{_OPEN}/moves/", f"{API}/games/{_LONG}/replay/"),
    *_reads(f"{API}/games/{_LONG}/review/", f"{API}/games/{_LONG}/analysis/"),
    Case("POST /guest/", by=None),
    Case("POST /games/{game.public_id}/resign/", 302, {}),
    Case("POST /report/{won.public_id}/", 302, _NOTE),
    Case(f"POST {API}/guests/", 201, by=None),
    Case(f"POST {API}/games/", 201, {"deal": "winnable"}, note="winnable"),
    Case(f"POST {API}/games/", 201, {"deck": _LONGEST_DECK}, note="a deck"),
    Case(f"POST {API}/games/", 201, {"number": 7, "or_resume": True}, VETERAN, "resume", once=True),
    Case(
        f"POST {API}/games/",
        201,
        lambda scene: {"again": scene["long_game"].public_id, "from_seq": _LAST_SEQ},
        note="again",
    ),
    Case(f"POST {API}/games/{_OPEN}/moves/", 200, _next_move, VETERAN),
    Case(
        f"POST {API}/games/{{last_move_to_win.public_id}}/moves/",
        200,
        {"seq": len(EASY_WIN), "move": EASY_WIN[-1]},
        VETERAN,
    ),
    Case(f"POST {API}/games/{_OPEN}/hint/", by=VETERAN),
    Case(f"POST {API}/games/{_OPEN}/advice/", by=VETERAN),
    Case(f"POST {API}/games/{_LONG}/mistakes/{_LAST_SEQ}/", 200, {"moves": ["D"] * 200}, VETERAN),
    Case(f"POST {API}/games/{{won.public_id}}/report/", 204, _NOTE),
    Case(f"POST {API}/deals/", 200, {"deck": _LONGEST_DECK}, by=None),
    Case(
        f"POST {API}/offline-games/",
        201,
        lambda scene: {"id": scene.name, "number": 1, "log": _LONGEST_UPLOAD},
    ),
    *_reads("/daily/", "/daily/today/", "/daily/today/play/", f"{API}/daily/today/"),
    Case(f"POST {API}/daily/today/games/", 201, {}),
    Case(f"POST {API}/daily/today/games/", 201, {}, VETERAN, "practice", once=True),
    *_reads("/ladder/", "/ladder/play/", f"{API}/ladder/"),
    Case(f"POST {API}/ladder/games/", 201, {}, "ladder_player"),
]

_ENDLESS_STOCK = next(p for p in catalogue().values() if p.board.stock and p.card_moves)
_PUZZLE = f"{API}/puzzles/{_ENDLESS_STOCK.id}/"
_PUZZLES = [
    *_reads(f"{API}/puzzles/", f"{API}/puzzles/daily/", _PUZZLE),
    *(Case(f"POST {API}/puzzles/{way}/", 200, {}, VETERAN) for way in ("next", "streak", "retry")),
    Case(f"POST {_PUZZLE}attempts/", 200, {"moves": ["D"] * MOST_MOVES}, VETERAN),
    *_reads(f"{API}/lessons/"),
    Case(f"POST {API}/lessons/runs/done/", 200, {}, VETERAN),
]

_BOARDS = [
    *_reads("/leaderboards/"),
    *(
        case
        for slug, tab in all_tabs().items()
        for path in [f"/leaderboards/{slug}/" + "today/" * tab.is_daily]
        for case in _reads(
            f"{path}?page=2000",
            f"{path}?following=true",
            f"{API}{path}?page=2000&via_api=false&idle=false",
            f"{API}{path}?club={{club.slug}}&via_api=false",
            f"/embed/{slug}/?rows=50",
        )
    ),
]

_PEOPLE = [
    *_reads("/players/{veteran.username}/", "/players/{veteran.username}/?page=500"),
    *_reads(
        "/trophies/", f"{API}/trophies/", f"{API}/trophies/news/", f"{API}/games/{_LONG}/news/"
    ),
    *_reads("/players/{other.username}/", f"{API}/players/{{other.username}}/"),
    *_reads(f"{API}/players/{{veteran.username}}/", by="me"),
    *_reads("/me/", "/improve/", "/together/", "/together/now/", by=VETERAN),
    *_reads("/me/games/", expected=302),
    Case(f"GET {API}/players/{{veteran.username}}/games/", by=None, once=True),
    Case("GET /accounts/download/", by=VETERAN, once=True),
    Case(f"POST {API}/players/{{other.username}}/report/", 204, _NOTE),
    *_reads("/friends/?page=19", "/notifications/", f"{API}/notifications/"),
    *_reads(f"{API}/following/?page=19", f"{API}/blocked/?page=19"),
    *(
        Case(f"{method} {API}/{kind}/{{other.username}}/", 204, by=VETERAN)
        for kind in ("following", "blocked")
        for method in ("PUT", "DELETE")
    ),
    Case(f"POST {API}/notifications/read/", 204, {}, VETERAN),
]

_ROOM = f"{API}/races/{{room.code}}"
_RACES = [
    *_reads("/race/", "/race/{race.code}/", "/race/{race.code}/wall/", f"/challenge/{_LONG}/"),
    *_reads("/race/{long_race.code}/replay/", f"{API}/races/", f"{API}/races/{{race.code}}/"),
    *_reads(
        f"{API}/races/{{long_race.code}}/table/", f"{API}/races/{{long_open_table.code}}/table/"
    ),
    *_reads("/race/{long_table.code}/replay/", f"{API}/races/{{long_table.code}}/replay/"),
    Case(f"POST {API}/races/", 201, {}, note="a room"),
    Case(f"POST {API}/races/", 201, {"against": "bot", "level": "hard"}, note="a bot"),
    Case(
        f"POST {API}/races/",
        201,
        lambda scene: {"against": "recording", "game": scene["long_game"].public_id},
        note="a recording",
    ),
    Case(f"POST {_ROOM}/join/", 200, {"name": "x" * 20}, "guest"),
    Case(f"POST {_ROOM}/ready/", 204, {}),
    Case(f"POST {_ROOM}/options/", 200, {"draw": 3}),
    Case(f"PATCH {_ROOM}/options/", 200, {"draw": 3}),
    Case(f"POST {_ROOM}/remove/", 200, lambda scene: {"seat": scene.seat.pk}),
    Case(f"GET {_ROOM}/removed/"),
    Case(f"DELETE {_ROOM}/removed/{{seat.pk}}/", 404),
    Case(f"POST {_ROOM}/bots/", 200, {"level": "hard"}),
    Case(f"POST {_ROOM}/react/", 204, {"reaction": "gg"}),
    Case(f"POST {_ROOM}/start/"),
    Case(f"POST {API}/races/{{race.code}}/leave/", 204),
    Case(f"POST {API}/races/{{long_race.code}}/rematch/", by="racer"),
    Case(
        f"POST {API}/invitations/",
        204,
        lambda scene: {"player": scene["veteran"].username, "race": scene.room.code},
    ),
    Case(f"POST {API}/quick-match/", 200, {}, VETERAN),
    Case(f"GET {API}/quick-match/", by=VETERAN),
    Case(f"DELETE {API}/quick-match/", by=VETERAN),
]

_CLUB, _EVENT = "/clubs/{club.slug}", "/events/{league.code}"
_MEMBER = f"{API}{_CLUB}/members/{{other_entrant.player.username}}/"
_CLUBS = [
    *_reads("/clubs/", f"{API}/clubs/", f"{_CLUB}/", f"{API}{_CLUB}/"),
    *_reads(f"{_CLUB}/members/?page=39", f"{API}{_CLUB}/members/?page=39"),
    Case("GET /clubs/{ended_league.club.slug}/", by="old_owner"),
    Case(f"GET {_CLUB}/settings/", by=ORGANISER),
    Case(f"GET {_CLUB}/join/{{club.invite}}/"),
    Case(f"POST {API}/clubs/", 201, {"name": "x" * 60, "description": "é" * 1000}),
    Case(f"PATCH {API}{_CLUB}/", 200, {"time_zone": "Asia/Tokyo"}, ORGANISER),
    Case(f"POST {API}{_CLUB}/join/", 200, lambda scene: {"invite": scene.club.invite}),
    Case(f"POST {API}{_CLUB}/invite/", by=ORGANISER),
    Case(f"POST {API}{_CLUB}/leave/", 204, by=ORGANISER),
    Case(f"PUT {_MEMBER}", 200, {"role": "member"}, ORGANISER),
    Case(f"DELETE {_MEMBER}", 204, by=ORGANISER),
]

_EVENTS = [
    *_reads("/events/", "/events/new/", f"{API}/events/", "/walls/{league.wall_key}/"),
    *_reads(*(f"{_EVENT}/{part}" for part in ("", "standings/", "rounds/1/", "wall/"))),
    *_reads(*(f"{API}{_EVENT}/{part}" for part in ("", "standings/", "rounds/60/"))),
    *_reads(f"{API}{_EVENT}/standings.csv", f"{API}{_EVENT}/calendar.ics"),
    *_reads(f"{_EVENT}/rounds/1/replay/", "/events/{tournament.code}/"),
    Case("GET /events/{coming.code}/edit/"),
    Case(f"POST {API}/events/", 201, _plan),
    Case(f"PUT {API}/events/{{coming.code}}/", 200, _plan, once=True),
    Case(f"POST {API}/events/{{coming.code}}/cancel/", once=True),
    Case(f"POST {API}/events/{{coming.code}}/join/", 200, {"name": "x" * 20}, "guest", once=True),
    Case(f"POST {API}{_EVENT}/join/", 200, {}, "newcomer"),
    Case(f"POST {API}{_EVENT}/rounds/60/games/", 201, by="latecomer"),
    Case(f"POST {API}{_EVENT}/leave/", 204, by=ORGANISER),
    Case(f"DELETE {API}{_EVENT}/wall/", 204, by=ORGANISER),
    Case(f"PUT {API}{_EVENT}/wall/", by=ORGANISER),
    Case(f"PUT {API}{_EVENT}/removed/{{other_entrant.pk}}/", 204, by=ORGANISER),
    Case(f"DELETE {API}{_EVENT}/removed/{{removed_entrant.pk}}/", 204, by=ORGANISER),
    Case(
        f"PUT {API}{_EVENT}/rounds/1/voids/{{other_entrant.pk}}/", 204, {"reason": "No"}, ORGANISER
    ),
    Case(f"DELETE {API}{_EVENT}/rounds/1/voids/{{voided_entrant.pk}}/", 204, by=ORGANISER),
]

_TABLE = f"WS /ws/games/{_OPEN}/"
_ROUND = f"WS /ws/events/{{tournament.code}}/rounds/{MOST_ROUNDS - 1}/"
_SOCKETS = [
    Case(_TABLE, "ack", _next_move, VETERAN, "move"),
    Case(_TABLE, "ack", {"type": "move", "seq": 1, "move": "D"}, VETERAN, "an old move again"),
    Case(_TABLE, "moves", {"type": "moves"}, VETERAN, "moves"),
    Case(_TABLE, "state", {"type": "pause"}, VETERAN, "pause"),
    Case(_TABLE, "state", {"type": "resume"}, VETERAN, "resume"),
    Case(_TABLE, "pong", as_json(_PING | {"more": [[]] * 4990}).ljust(65_000), VETERAN, "ping"),
    Case(_ROUND, "state", by="latecomer"),
    Case("WS /ws/races/{race.code}/", "pong", _PING),
    Case("WS /ws/races/{long_open_table.code}/table/", "table", by=None),
    Case("WS /ws/quick-match/", "pong", _PING),
    Case("WS /ws/me/", "pong", _PING, VETERAN),
    Case("WS /ws/events/{league.code}/", "event", by=VETERAN),
    Case("WS /ws/walls/{league.wall_key}/", "event", by=None),
    Case("WS /ws/leaderboards/daily/today/1/?rows=50&html=true", "watching", by=None),
]

_NEW_PASSWORD = {"password1": PASSWORD * 2, "password2": PASSWORD * 2}
_RESET = "/accounts/password/reset"
_ACCOUNTS = [
    *_reads("/accounts/", "/accounts/name/", "/accounts/delete/", "/accounts/email/", "/language/"),
    *_reads("/accounts/logout/", "/accounts/password/change/", "/accounts/reauthenticate/"),
    *_reads("/accounts/oidc/"),
    *_reads("/accounts/login/", "/accounts/signup/", "/accounts/inactive/", by=None),
    *_reads(f"{_RESET}/", f"{_RESET}/done/", f"{_RESET}/key/done/", by=None),
    *_reads("/accounts/confirm-email/", "/accounts/confirm-email/{confirmation_key}/", by=None),
    *_reads("/accounts/signup/{application.key}/", "/accounts/oidc/cancelled/", by=None),
    *_reads("/accounts/invitation/{invitation.code}/", by=None, expected=302),
    *_reads("/accounts/signup/sent/", "/accounts/oidc/renew/", expected=302),
    # allauth has these whether or not it logs in by code, and we do not.
    *(
        Case(f"{method} /accounts/{path}/", 302)
        for path in ("login/code/confirm", "reauthenticate/code", "reauthenticate/code/confirm")
        for method in ("GET", "POST")
    ),
    Case("POST /preferences/", 204, as_json({"a": [0] * 600}).ljust(LARGEST_FORM)),
    Case("POST /language/", 302, {"language": "de"}),
    Case("POST /accounts/", 302, {"make": ""}),
    Case("POST /accounts/name/", 302, lambda scene: {"name": scene.name}, VETERAN, once=True),
    Case("POST /accounts/email/", 302, lambda scene: {"email": scene.address}),
    Case("POST /accounts/confirm-email/{confirmation_key}/", 302, {}),
    Case("POST /accounts/signup/", 302, _sign_up, by=None),
    Case("POST /accounts/signup/", 302, _sign_up, "old_guest", "10,000 games", once=True),
    Case("POST /accounts/signup/{application.key}/", 302, {}, by=None),
    Case(
        "POST /accounts/login/",
        302,
        lambda scene: {"login": scene.me.username, "password": PASSWORD},
        "old_guest",
        "10,000 games",
        once=True,
    ),
    Case(
        "POST /accounts/login/",
        200,
        lambda scene: {"login": scene.address, "password": "x" * 8000},
        by=None,
        note="unknown address",
    ),
    Case("POST /accounts/logout/", 302, {}),
    Case("POST /accounts/reauthenticate/", 302, {"password": PASSWORD}),
    Case("POST /accounts/password/change/", 302, {"oldpassword": PASSWORD, **_NEW_PASSWORD}),
    Case("GET /accounts/password/set/", by="without_password"),
    Case("POST /accounts/password/set/", 302, _NEW_PASSWORD, "without_password"),
    Case(f"POST {_RESET}/", 302, lambda scene: {"email": scene.address}, by=None),
    Case(f"GET {_RESET}/key/{{reset_user}}-set-password/", by=None),
    Case(f"POST {_RESET}/key/{{reset_user}}-set-password/", 302, _NEW_PASSWORD, by=None),
    Case("POST /accounts/oidc/acme/login/", 200, {}, by=None),
    Case("GET /accounts/oidc/acme/login/callback/?{provider_query}", 302, by=None, once=True),
    Case("GET /accounts/oidc/name/?{back_from_provider}", by=None),
    Case(
        "POST /accounts/oidc/name/?{back_from_provider}",
        302,
        lambda scene: {"username": scene.name},
        by=None,
        once=True,
    ),
    Case("POST /accounts/oidc/", 302, lambda scene: {"account": scene.connection.pk}),
]

_SITE = [
    *_reads("/terms/", "/logo/{logo}-192.png", "/manifest.json", "/jsi18n/de/{catalog}.js"),
    *_reads("/api/schema/", "/api/docs/", "/healthz", by=None),
    Case("GET /metrics", by=None, headers={"Authorization": "Bearer sweep"}),
]

_PART = b'--b\r\nContent-Disposition: form-data; name="a"\r\n\r\n\r\n'
_QUOTED_PART = _PART.replace(b'"a"', b'"' + b";" * 950)
_MULTIPART = {"Content-Type": "multipart/form-data; boundary=b"}
_ACCENTS = "e" + "\u0301\u0323" * 1200
_TAKERS_OF_HEADERS: dict[str, int | str] = {
    "GET /rules/": 200,
    "WS /ws/leaderboards/daily/today/1/?html=true": "watching",
}
# The worst that we know of for each parser.
_TEXTS = [
    *(
        Case(line, expected, by=None, note=name, headers={name: value})
        for line, expected in _TAKERS_OF_HEADERS.items()
        for name, value in {
            "Accept": "a/b;c=d," * (_HEADER // 8),
            "Accept-Encoding": "a, " * (_HEADER // 3),
            "Accept-Language": "a-b," * (_HEADER // 4),
            "Content-Type": 'a; b="' + ";" * _HEADER,
            "Cookie": 'a="' + "\\\\" * (_HEADER // 4) + '"' + ";a" * (_HEADER // 4),
            "If-None-Match": '"a",' * (_HEADER // 4),
        }.items()
    ),
    Case("GET /daily/?" + "a=%C3%A9%C3%A9&" * 990, by=None, note="a query"),
    Case("GET /leaderboards/?" + "a=%C3%A9%C3%A9&" * 990, by=None, note="a query"),
    Case("GET /deals/7/?" + "a=.?" * (_HEADER // 4), by=None, note="a query"),
    Case("GET /race/?code=" + "a" * _HEADER, by=None, note="a code"),
    Case("GET /deals/" + "deck," * (_HEADER // 5), 400, by=None, note="a deal's name"),
    Case(f"GET /players/{_ACCENTS}/", 404, by=None, note="a name"),
    Case("GET /" + "a/" * (_HEADER // 2), 404, by=None, note="a path"),
    Case("POST /language/", 200, _PART * 320 + b"--b--", note="parts", headers=_MULTIPART),
    Case("POST /language/", 200, _QUOTED_PART * 16 + b"--b--", note="quotes", headers=_MULTIPART),
    Case("POST /language/", 413, b"a=" + b"%C3%A9e" * 149_000, note="1 MB"),
    Case("POST /accounts/signup/", 200, {"username": _ACCENTS}, by=None, note="accents"),
    Case("POST /accounts/signup/", 200, {"email": "a@" + "a." * 7000}, by=None, note="an address"),
    Case("POST /accounts/login/", 200, {"login": _ACCENTS, "password": "x"}, None, "accents"),
    Case(f"POST {API}/deals/", 400, {"deck": [[]] * 340_000}, None, "too many values"),
    Case(f"POST {API}/deals/", 400, {"deck": [0] * (MOST_VALUES - 9)}, None, "the most values"),
    Case(f"POST {API}/deals/", 400, {"deck": "\\" * 500_000}, None, "escapes"),
    Case(f"POST {API}/deals/", 400, {"deck": EASY + " " + "\ufdfa" * 800}, None, "ligatures"),
    Case(f"POST {API}/deals/", 400, {"number": " " * 1_000_000}, None, "a number"),
    Case(f"POST {API}/clubs/", 400, {"name": _ACCENTS * 2}, note="accents"),
    Case(
        f"POST {API}/games/{{game.public_id}}/moves/",
        400,
        {"seq": 1, "move": "7H" + " " * 1_000_000 + "3"},
        note="spaces",
    ),
]

CASES = [*_GAMES, *_BOARDS, *_PEOPLE, *_RACES, *_SOCKETS, *_CLUBS, *_EVENTS, *_ACCOUNTS]
CASES += [*_PUZZLES, *_SITE, *_TEXTS]
LAST_CASES = [
    Case(f"POST {API}/events/{{tournament.code}}/stop/", by="tournament_maker", once=True),
    Case(f"DELETE {API}/clubs/{{ended_league.club.slug}}/", 204, by="old_owner", once=True),
    Case("POST /accounts/delete/", 302, {"password": PASSWORD}, VETERAN, once=True),
]
