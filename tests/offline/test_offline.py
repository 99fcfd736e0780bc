"""A game played offline is checked move by move, stored once, and counts for nothing."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from accounts.services import create_guest
from games.engine import format_deck, numbered
from games.models import Daily, Flag, Game, Standing
from games.offline.api import offline_games
from games.offline.services import LONGEST_OFFLINE_LOG
from games.overview.queries import statistics_of
from games.play.queries.audit import differences
from games.play.services.clearing import clear_idle_guests
from games.play.services.guests import MOST_FORMER_GUESTS, remember_guest
from siteconfig.models import Settings
from tests.accounts.forms import strict_browser
from tests.client import PASSWORD, Api, refusal, together
from tests.decks import OFFLINE_NUMBER, OFFLINE_WIN

pytestmark = pytest.mark.usefixtures("clock")

HOUR_MS = 3_600_000


def timed(moves):
    return [[move, 100 * index] for index, move in enumerate(moves)]


def send(api, moves=OFFLINE_WIN, **fields):
    game = {"id": "0123456789abcdef", "number": OFFLINE_NUMBER, "log": timed(moves)}
    return api.post("offline-games/", game | fields)


def test_a_win_is_scored_by_the_server_and_counts_for_nothing(account):
    ann = account("ann")
    answer = send(ann)
    game = answer.json()
    assert answer.status_code == 201
    expected = {"kind": "offline", "status": "won", "score": 700, "ranked": False, "ms": 8100}
    assert expected.items() <= game.items()
    assert ann.get("games/", kind="offline").json()["results"] == [game]
    assert differences(Game.objects.get()) == []
    assert (Standing.objects.count(), Flag.objects.count()) == (0, 0)
    assert statistics_of(ann.player).played == 0


def test_it_is_labelled_in_the_history_the_replay_and_the_downloads(account, solver):
    ann = account("ann")
    game = send(ann).json()
    for page in ("/players/ann/", f"/replays/{game['id']}/"):
        assert f"Offline deal {OFFLINE_NUMBER} · Draw 1" in Api().client.get(page).text
    replay = Api().get(f"games/{game['id']}/replay/").json()
    assert [[entry["move"], entry["ms"]] for entry in replay["moves"]] == timed(OFFLINE_WIN)
    assert (replay["kind"], replay["deck"]) == ("offline", format_deck(numbered(OFFLINE_NUMBER)))
    assert json.loads(b"".join(ann.get("players/ann/games/"))) == replay
    assert json.loads(b"".join(ann.client.get("/accounts/download/")))["games"] == [replay]
    assert ann.get(f"games/{game['id']}/review/").json()["verdict"] == "winnable"


def test_the_options_are_those_sent(api):
    game = send(api, ["D", "U", "R"], draw=3, scoring="vegas").json()
    assert game["rules"] == {"draw": 3, "scoring": "vegas", "max_recycles": 2}
    assert (game["status"], game["score"], game["peeks"]) == ("lost", -52, 1)
    assert game["via_api"]


def test_it_is_stored_once_however_it_is_sent_again(api):
    answers = together(*[lambda: send(Api(api.player, api.token))] * 4)
    answers.append(send(api, age_ms=HOUR_MS))
    assert sorted(answer.status_code for answer in answers) == [200, 200, 200, 200, 201]
    assert {answer.json()["id"] for answer in answers} == {Game.objects.get().public_id}


def test_a_guests_game_is_not_stored_again_after_a_login(api, account):
    browser, ann = Api(api.player), account("ann")
    send(browser)
    browser.client.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    assert send(browser).status_code == 200
    assert Game.objects.get().player == ann.player


def test_an_id_cannot_be_used_for_another_game(api, new_api):
    send(api)
    assert refusal(send(api, ["D", "R"])) == refusal(send(new_api())) == (409, "out_of_sync")
    assert Game.objects.get().status == "won"


def test_one_accounts_game_is_not_given_to_another(account):
    ann, bob = account("ann"), account("bob")
    assert refusal(send(bob, player=ann.player.pk)) == (403, "forbidden")
    assert send(ann, player=ann.player.pk).status_code == 201


def whoami(browser):
    return browser.client.get("/offline/player/").json()


def test_a_guests_game_goes_to_the_account_that_they_log_in_to_and_no_other(account):
    ann, bob, browser = account("ann"), account("bob"), Api(create_guest())
    guest_id = browser.player.pk
    assert whoami(browser) == {"account": None, "guest": guest_id, "former_guests": []}
    assert refusal(send(ann, player=guest_id)) == (403, "forbidden")
    browser.client.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    assert whoami(browser) == {"account": ann.player.pk, "guest": None, "former_guests": [guest_id]}
    assert refusal(send(bob, player=guest_id)) == (403, "forbidden")
    assert send(browser, player=guest_id).status_code == 201
    assert Game.objects.get().player == ann.player


def test_a_guest_who_was_cleared_while_offline_is_known_by_their_cookie(account, clock):
    ann, browser = account("ann"), Api(create_guest())
    guest_id = browser.player.pk
    clock.shift(timedelta(days=31))
    clear_idle_guests()
    assert whoami(browser) == {"account": None, "guest": None, "former_guests": [guest_id]}
    stranger = Api()
    for each in (browser, stranger):
        each.client.post("/guest/")
    assert [whoami(each)["former_guests"] for each in (browser, stranger)] == [[guest_id], []]
    browser.client.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    assert send(ann, player=guest_id).status_code == 201


def test_a_banned_players_cookie_passes_no_games_to_a_new_guest(account):
    ann = account("ann")
    Player.objects.update(is_active=False)
    ann.client.post("/guest/")
    assert refusal(send(ann, player=ann.player.pk)) == (403, "forbidden")


def test_only_the_latest_former_guests_are_remembered(account):
    ann = account("ann")
    for guest_id in range(1000, 1001 + MOST_FORMER_GUESTS):
        remember_guest(guest_id, ann.player)
    assert sorted(whoami(ann)["former_guests"]) == list(range(1001, 1001 + MOST_FORMER_GUESTS))


def test_asking_who_is_playing_gives_the_cookie_that_sending_needs():
    browser = strict_browser()
    answer = browser.get("/offline/player/")
    assert "no-store" in answer["Cache-Control"]
    headers = {"X-CSRFToken": answer.cookies["klondike_csrf"].value}
    assert browser.post("/guest/", headers=headers).json() == {"guest": Player.objects.get().pk}


def test_asking_who_is_playing_cannot_undo_a_login_that_overtook_it(account, settings):
    account("ann")
    browser = Api(create_guest()).client
    overtaken = strict_browser(browser)
    browser.post("/accounts/login/", {"login": "ann", "password": PASSWORD})
    assert settings.SESSION_COOKIE_NAME not in overtaken.get("/offline/player/").cookies


ILLEGAL, MALFORMED = (422, "illegal_move"), (400, "malformed")
DOCTORED = {
    "a move left out": ({"moves": OFFLINE_WIN[1:]}, ILLEGAL),
    "an early finish": ({"moves": [*OFFLINE_WIN[:40], "A"]}, ILLEGAL),
    "a move after the end": ({"moves": [*OFFLINE_WIN, "D"]}, ILLEGAL),
    "a time-out": ({"moves": ["D", "X"]}, ILLEGAL),
    "another deal": ({"number": 7}, ILLEGAL),
    "other rules": ({"draw": 3}, ILLEGAL),
    "no such deal": ({"number": 2**31}, MALFORMED),
    "no such move": ({"moves": ["WIN"]}, MALFORMED),
    "no end": ({"moves": OFFLINE_WIN[:-1]}, MALFORMED),
    "no move": ({"moves": []}, MALFORMED),
    "too many moves": ({"moves": [*"D" * (LONGEST_OFFLINE_LOG + 1), "R"]}, MALFORMED),
    "a clock that runs back": ({"log": [["D", 5], ["R", 4]]}, MALFORMED),
    "a clock that overflows": ({"log": [["R", 2**31]]}, MALFORMED),
    "a score": ({"score": 9999}, MALFORMED),
    "a rank": ({"ranked": True}, MALFORMED),
    "a short id": ({"id": "1"}, MALFORMED),
}


def test_a_doctored_log_is_refused_and_leaves_nothing(api):
    found = {name: refusal(send(api, **fields)) for name, (fields, _) in DOCTORED.items()}
    assert found == {name: expected for name, (_, expected) in DOCTORED.items()}
    assert not Game.objects.exists()
    message = send(api, ["D", "U", "U"]).json()["message"]
    assert message.startswith("Entry 3 of the log breaks the rules. There is no")


def test_the_longest_log_is_stored(api):
    assert send(api, [*"D" * LONGEST_OFFLINE_LOG, "R"]).status_code == 201
    assert differences(Game.objects.get()) == []


@pytest.mark.parametrize(("age_ms", "hours"), [(5 * HOUR_MS, 5), (-HOUR_MS, 0), (10**30, 0)])
def test_it_is_dated_by_its_age_unless_that_cannot_be_true(api, age_ms, hours):
    send(api, age_ms=age_ms)
    game = Game.objects.get()
    assert game.ended_at == timezone.now() - timedelta(hours=hours)
    assert game.created_at == game.ended_at - timedelta(milliseconds=game.ms)


def test_a_lookalike_of_a_deal_in_play_gets_no_review(api, clock):
    Daily.objects.filter(day="2026-06-10", draw=3).update(deck=format_deck(numbered(7)))
    game = send(api, ["D", "R"], number=7).json()
    for route in ("review", "analysis"):
        assert refusal(api.get(f"games/{game['id']}/{route}/")) == (403, "forbidden")
    assert Api().get(f"games/{game['id']}/replay/").status_code == 404
    clock.move_to("2026-06-11 01:00Z", tick=False)
    assert Api().get(f"games/{game['id']}/replay/").status_code == 200


def test_uploads_are_rate_limited(api, settings):
    settings.RATE_LIMITS = True
    for _ in range(offline_games.most - 1):
        offline_games.spend(api.player.pk)
    assert send(api).status_code == 201
    assert refusal(send(api)) == (429, "throttled")


@pytest.mark.parametrize("path", ["/offline/", "/service-worker.js"])
def test_the_kept_page_is_the_same_for_all_and_costs_no_query(
    account, django_assert_num_queries, path
):
    ann = account("ann", preferences={"felt": "blue"})
    ann.client.cookies["klondike_view"] = "sheet"
    with django_assert_num_queries(0):
        own = ann.client.get(path)
    assert own.content == Api().client.get(path).content
    assert (own["Cache-Control"], own.cookies) == ("no-cache", {})


def test_the_worker_changes_with_the_language_and_the_sites_name():
    def worker(language):
        return Api().client.get("/service-worker.js", headers={"Accept-Language": language}).text

    before = [worker("en"), worker("de")]
    Settings(name="Card Room").save()
    assert len({*before, worker("en")}) == 3
    assert 'data-own="Play offline · Card Room"' in Api().client.get("/offline/").text
