"""What a guest keeps on logging in to an account, and what they are told beforehand."""

from datetime import timedelta

import pytest

from accounts.models import Player, Provider
from accounts.services import change_preferences, create_guest
from games.models import Game, Ruling
from games.rankings.services.voiding import set_voided
from siteconfig.models import Settings
from tests.client import PASSWORD, Api, together
from tests.decks import EASY, EASY_WIN

pytestmark = pytest.mark.usefixtures("clock")

LADDER_WARNING = "ladder game that you played as a guest will not count"


@pytest.fixture
def ann(account):
    return account("ann")


@pytest.fixture
def guest():
    return Api(create_guest())


def log_in(guest):
    answer = guest.client.post("/accounts/login/", {"login": "ANN", "password": PASSWORD})
    assert answer.status_code == 302


def test_a_daily_and_a_solo_win_go_on_the_accounts_boards(ann, guest, clock):
    ann.win_daily()
    clock.shift(timedelta(days=1))
    games = [guest.win_daily(), guest.play(guest.ranked_game(), *EASY_WIN)]
    log_in(guest)
    assert [ann.game(game) for game in games] == games
    assert ann.board("daily/today", "score") == [(1, "ann", games[0]["score"])]
    assert ann.board("scores", "score") == [(1, "ann", games[1]["score"])]
    assert ann.board("streaks", "streak") == [(1, "ann", 2)]
    assert not ann.start_daily()["ranked"]
    assert Player.objects.get() == ann.player


def test_games_in_progress_stay_ranked_and_count_when_they_end(ann, guest):
    daily, solo = guest.start_daily(), guest.ranked_game()
    daily, solo = (guest.play(game, EASY_WIN[0]) for game in (daily, solo))
    log_in(guest)
    assert ann.start_daily() == daily
    for game in (daily, solo):
        ann.play(game, *EASY_WIN[1:])
    assert ann.board() == ann.board("scores") == [(1, "ann")]


@pytest.mark.parametrize("own_moves", [[], ["R"]], ids=["in progress", "ended"])
@pytest.mark.parametrize("moves", [EASY_WIN[:1], EASY_WIN], ids=["in progress", "won"])
def test_the_accounts_own_attempt_stands_in_its_draw_alone(ann, guest, own_moves, moves):
    own = ann.play(ann.start_daily(), *own_moves)
    games = [guest.play(guest.start_daily(), *moves), guest.win_daily(draw=3)]
    log_in(guest)
    assert [ann.game(game)["ranked"] for game in (own, *games)] == [True, False, True]
    assert ann.board("daily/today", "won") == [(1, "ann", False)] * len(own_moves)
    assert ann.board("daily/today", "won", draw=3) == [(1, "ann", True)]


def test_an_attempt_that_an_older_release_unranked_still_counts_as_one(ann, guest):
    ann.play(ann.start_daily(), "R")
    Game.objects.update(ranked=False)
    won = guest.win_daily()
    log_in(guest)
    assert not ann.game(won)["ranked"]


def test_practice_on_a_later_day_is_no_attempt(ann, guest, clock):
    guest.win_daily()
    clock.shift(timedelta(days=1))
    ann.play(ann.start_daily("2026-06-10"), "R")
    log_in(guest)
    assert ann.board("daily/2026-06-10", "won") == [(1, "ann", True)]


def test_two_guests_who_log_in_at_once_bring_one_ranked_attempt(ann):
    guests = [Api(create_guest()) for _ in range(2)]
    for guest in guests:
        guest.play(guest.start_daily(), "R")
    together(*[lambda guest=guest: log_in(guest) for guest in guests])
    assert sorted(ann.player.games.values_list("ranked", flat=True)) == [False, True]


def test_a_voided_result_stays_off_the_board_and_keeps_its_ruling(ann, guest, admin_user):
    guest.win_daily()
    set_voided(Game.objects.get(), admin_user, "Copied", voided=True)
    log_in(guest)
    assert ann.board() == []
    assert Ruling.objects.get().player == ann.player


def test_a_typed_deal_is_kept_though_it_has_no_move_yet(ann, guest):
    typed = guest.new_game(deck=EASY)
    log_in(guest)
    assert ann.game(typed) == typed


def test_the_account_takes_the_settings_that_it_has_not_chosen_itself(account, guest):
    account("ann", preferences={"felt": "wine"})
    change_preferences(guest.player, {"felt": "slate", "leftHanded": True})
    log_in(guest)
    assert Player.objects.get().preferences == {"felt": "wine", "leftHanded": True}


def test_settings_that_do_not_fit_do_not_stop_the_login(account, guest):
    account("ann", preferences={"a": "x" * 1500})
    change_preferences(guest.player, {"b": "x" * 1500})
    log_in(guest)
    assert list(Player.objects.get().preferences) == ["a"]


def test_only_a_guest_with_ladder_games_is_warned_and_before_any_way_to_log_in(guest):
    Provider.objects.create(
        provider="openid_connect",
        provider_id="acme",
        name="Acme",
        settings={"server_url": "https://acme.invalid"},
    )
    for visitor in (Api(), guest):
        assert "ladder game" not in visitor.client.get("/accounts/login/").text
    guest.start_ladder()
    login = guest.client.get("/accounts/login/").text
    assert login.count(LADDER_WARNING) == 1
    assert login.index(LADDER_WARNING) < login.index('name="login"') < login.index("with Acme")
    assert "sign up instead" in login
    signup = guest.client.get("/accounts/signup/").text  # where the button logs in too
    assert signup.index(LADDER_WARNING) < signup.index("with Acme")

    Settings(sign_up="closed").save()
    login = guest.client.get("/accounts/login/").text
    assert (LADDER_WARNING in login, "sign up instead" in login) == (True, False)
