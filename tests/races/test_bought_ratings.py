"""A race rating follows the player's own results, whatever the rivals do."""

from datetime import timedelta

import pytest

from accounts.services import delete_player
from tests.client import Api
from tests.decks import EASY_WIN
from tests.races.racing import beat, column, look, matched

pytestmark = [pytest.mark.usefixtures("clock", "easy_deals"), pytest.mark.sqlite_is_enough]


def profile(name):
    return Api().get(f"players/{name}/").json()


def race(clock, *finishes):
    """Each finish is a player, the second at which they make their moves, and those moves."""
    code, *games = matched(clock, *(player for player, _, _ in finishes))
    now = 0
    for (player, second, moves), game in zip(finishes, games, strict=True):
        clock.shift(timedelta(seconds=second - now))
        player.play(game, *moves)
        now = second
    return code


@pytest.mark.slow
@pytest.mark.parametrize(("wait", "moves"), [(0, "R"), (32, "DDDDDR")])
def test_six_accounts_that_resign_do_not_lift_a_player_with_no_card_home(
    account, clock, wait, moves
):
    cheat, spares = account("cheat"), [account(f"spare{index}") for index in range(6)]
    for spare in spares * 2:
        # The 2 of clubs goes on the 3 of diamonds, which scores, and sends no card home.
        code = race(clock, (cheat, 0, ["2C>6", "R"]), (spare, wait, moves))
        assert sorted(column(look(code), "rank", "home", "name"))[0] == (1, 0, "cheat")
    assert (profile("cheat")["rating"], profile("cheat")["provisional"]) == (538, False)


def test_a_win_is_worth_the_same_over_a_rival_who_resigns_as_over_a_close_one(account, clock):
    race(clock, (account("spare"), 0, "R"), (account("fed"), 120, EASY_WIN))
    race(clock, (account("fair"), 120, EASY_WIN), (account("close"), 121, EASY_WIN))
    ratings = {name: profile(name)["rating"] for name in ("fed", "fair", "close", "spare")}
    assert ratings == {"fed": 1264, "fair": 1264, "close": 1247, "spare": 735}


@pytest.mark.slow
def test_playing_often_does_not_raise_a_rating(account, clock):
    """They take turns to win narrowly, in times that are worth a newcomer's rating."""
    pair = [account("ann"), account("bob")]
    for _ in range(8):
        clock.shift(timedelta(hours=13))
        race(clock, (pair[0], 336, EASY_WIN), (pair[1], 337, EASY_WIN))
        pair.reverse()
    assert [profile(name)["rating"] for name in ("ann", "bob")] == pytest.approx([1000] * 2, abs=9)


def test_an_early_tie_is_no_way_out_of_a_bad_deal(account, clock):
    code = race(clock, (account("ann"), 0, "DR"), (account("bob"), 0, "R"))
    assert column(look(code), "rank", "rating_change") == [(1, -265)] * 2


def test_a_player_cannot_pass_over_two_deals_in_a_row_by_not_moving(account, clock):
    ann = account("ann")
    codes = [race(clock, (ann, 0, "R"), (account(f"spare{index}"), 0, "R")) for index in range(3)]
    assert [look(code)["rated"] for code in codes] == [False, True, False]
    assert profile("ann")["rating"] == 735


def test_a_rival_who_scouts_the_deal_cannot_unrate_it_by_deleting_their_account(account, clock):
    ann, scout = account("ann"), account("scout")
    code, own, scouted = matched(clock, ann, scout)
    scout.play(scouted, *EASY_WIN[:9])
    delete_player(scout.player)
    ann.play(own, "R")
    assert (look(code)["rated"], profile("ann")["rating"]) == (True, 750)


@pytest.mark.slow
def test_rivals_who_delete_their_accounts_change_no_result_and_no_rating(account, clock):
    ann, rivals = account("ann"), [account(f"r{index}") for index in range(5)]
    codes = [beat(clock, ann, rival) for rival in rivals * 2]

    def shown():
        fields = ("rank", "home", "score", "ms", "rating", "rating_change", "provisional")
        own = profile("ann")
        return own["rating"], own["provisional"], [column(look(code), *fields) for code in codes]

    before = shown()
    assert before[1] is False
    for rival in rivals:
        delete_player(rival.player)
    assert shown() == before
    beat(clock, ann, account("next"))
    assert ann.board("ratings", provisional="false") == [(1, "ann")]
