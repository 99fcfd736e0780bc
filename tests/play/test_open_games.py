"""A game under way is never buried, and one that the server ends is won if it can be."""

from datetime import timedelta

import pytest
from django.test import Client

from accounts.services import create_guest
from games.models import Game
from games.play.queries.logs import log_of
from games.play.services.endings import end_idle_games, end_timed_games
from games.play.templatetags import play as tags
from tests.client import PASSWORD, Api
from tests.decks import EASY, EASY_WIN

ALL_BUT_THE_FINISH = EASY_WIN[:-1]


def links_to(game, page):
    return f'href="/games/{game["id"]}/"' in page.text


def log_in(guest, name):
    guest.client.post("/accounts/login/", {"login": name, "password": PASSWORD})


def last_move(game):
    return log_of(Game.objects.get(public_id=game["id"]))[-1].move


def test_logging_in_resumes_the_accounts_game_and_drops_the_guests_untouched_deal(account):
    ann, guest = account("ann"), Api(create_guest())
    real = ann.play(ann.new_game(), *"DDDDD")
    guest.new_game()
    log_in(guest, "ann")
    assert guest.page_data("game")["id"] == ann.page_data("game")["id"] == real["id"]
    assert [game["id"] for game in ann.get("games/").json()["results"]] == [real["id"]]


def test_the_profile_lists_open_games_to_their_player_alone_who_can_resign_them(account, clock):
    ann, bob = account("ann"), account("bob")
    games = [ann.play(ann.new_game(), "D"), ann.new_game(), ann.start_daily()]
    assert all(links_to(game, ann.client.get("/players/ann/")) for game in games)
    assert not any(links_to(game, bob.client.get("/players/ann/")) for game in games)

    resign = f"/games/{games[0]['id']}/resign/"
    for stranger in (bob.client, Client()):
        stranger.post(resign)
    assert ann.game(games[0])["status"] == "playing"
    for _ in range(2):
        assert not links_to(games[0], ann.client.post(resign, follow=True))
    assert ann.game(games[0])["status"] == "lost"


def test_a_long_list_says_how_many_it_leaves_out(account, monkeypatch):
    monkeypatch.setattr(tags, "MOST_LISTED", 1)
    ann = account("ann")
    for _ in range(3):
        ann.new_game()
    assert "2 more show as these end" in ann.client.get("/players/ann/").text


def test_an_attempt_that_runs_past_midnight_is_a_link_away(account, clock):
    clock.move_to("2026-06-10 23:59Z")
    ann = account("ann")
    attempt = ann.start_daily()
    clock.shift(120)
    assert links_to(attempt, ann.client.get("/daily/"))
    assert links_to(attempt, ann.client.get("/daily/?draw=3"))
    assert ann.page_data("other-games")["url"] == f"/games/{attempt['id']}/"


def test_a_games_address_on_a_second_device_leads_through_the_login(account):
    url = f"/games/{account('ann').new_game()['id']}/"
    assert Client().get(url).url == f"/accounts/login/?next={url}"


def test_a_damaged_practice_game_does_not_block_its_day(account, clock):
    ann = account("ann")
    practice = ann.start_daily("2026-06-09")
    Game.objects.update(seq=3)
    page = ann.client.get("/daily/2026-06-09/")
    assert "Try again" in page.text
    assert not links_to(practice, page)


@pytest.mark.parametrize(("moves", "ending"), [(ALL_BUT_THE_FINISH, "A"), (["D"], "R")])
def test_a_replaced_game_is_won_if_it_can_finish(api, moves, ending):
    game = api.play(api.new_game(deck=EASY), *moves)
    api.new_game(replaces=game["id"])
    assert last_move(game) == ending


def test_an_idle_game_that_can_finish_is_won_and_ranked(account, clock):
    ann = account("ann")
    game = ann.play(ann.ranked_game(), *ALL_BUT_THE_FINISH)
    clock.shift(timedelta(days=30))
    end_idle_games()
    assert (last_move(game), ann.game(game)["status"]) == ("A", "won")
    assert ann.board("scores", period="all") == [(1, "ann")]


@pytest.mark.parametrize("noticed_by", ["the chore", "a late move"])
def test_a_daily_that_can_finish_is_won_when_time_runs_out(account, clock, noticed_by):
    ann = account("ann")
    game = ann.play(ann.start_daily(), *ALL_BUT_THE_FINISH)
    clock.shift(timedelta(minutes=61))
    if noticed_by == "the chore":
        end_timed_games()
    else:
        ann.move(game, game["seq"] + 1, "D")
    ended = ann.game(game)
    assert (last_move(game), ended["status"], ended["ms"]) == ("A", "won", 3_600_000)
