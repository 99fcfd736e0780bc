"""A race rating cannot be farmed with a second account."""

from datetime import timedelta

import pytest

from games.races.chores import drop_idle_race_ratings
from tests.client import Api
from tests.races.racing import beat, column, look, matched

pytestmark = pytest.mark.usefixtures("clock", "easy_deals")


@pytest.mark.slow
def test_a_pair_is_rated_twice_a_day_and_is_told_before_the_third_race(account, clock):
    ann, stooge = account("ann"), account("stooge")
    codes = [beat(clock, ann, stooge) for _ in range(8)]
    assert [look(code)["rated"] for code in codes] == [True] * 2 + [False] * 6
    assert ann.board("ratings", "rating", "provisional")[0] == (1, "ann", 669, True)
    assert "/players/ann/" not in Api().client.get("/leaderboards/ratings/").text
    assert column(look(codes[0]), "provisional") == [(True,), (True,)]

    stooge.post("quick-match/")
    clock.shift(timedelta(seconds=9))
    code = ann.post("quick-match/").json()["race"]
    assert (look(code)["status"], look(code)["unrated_because"]) == ("countdown", "met_already")
    assert "rated twice in 24 hours at most" in ann.client.get(f"/race/{code}/").text
    clock.shift(timedelta(hours=24))
    look(code)
    assert look(beat(clock, ann, stooge))["rated"]


@pytest.mark.parametrize("how", ["both resign", "time runs out"])
def test_a_race_in_which_nobody_moved_is_not_rated(account, clock, how):
    ann, bob = account("ann"), account("bob")
    code, *games = matched(clock, ann, bob)
    if how == "both resign":
        ann.play(games[0], "R")
        bob.play(games[1], "R")
    clock.shift(timedelta(minutes=10))
    race = look(code)
    assert (race["status"], race["rated"], race["unrated_because"]) == (
        "finished",
        False,
        "no_moves",
    )
    assert column(race, "rating", "rating_change") == [(None, None)] * 2
    assert (ann.board("ratings"), ann.game(games[0])["ranked"]) == ([], False)


def test_quick_match_passes_over_a_recent_rival_for_a_new_one(account, clock):
    ann, bob, cat = account("ann"), account("bob"), account("cat")
    code, *games = matched(clock, ann, bob)
    ann.play(games[0], "D", "R")
    bob.play(games[1], "D", "R")
    for player in (ann, bob):
        assert player.post("quick-match/").json()["race"] is None
    clock.shift(timedelta(seconds=2))  # for their reach to widen
    code = cat.post("quick-match/").json()["race"]
    assert sorted(column(look(code), "name")) == [("ann",), ("cat",)]


@pytest.mark.slow
def test_a_rating_is_provisional_until_ten_races_against_five_rivals(account, clock):
    ann, rivals = account("ann"), [account(f"r{index}") for index in range(5)]

    def is_provisional_after(*others):
        for rival in others:
            clock.shift(timedelta(hours=13))
            beat(clock, *((ann, rival) if next(turns) else (rival, ann)))
        return ann.get("leaderboards/ratings/").json()["me"]["provisional"]

    turns = iter([True, False] * 10)
    assert is_provisional_after(*rivals[:4] * 3)
    assert not is_provisional_after(rivals[4])
    assert ann.board("ratings", provisional="false") == [(1, "ann")]
    assert "/players/ann/" in Api().client.get("/leaderboards/ratings/").text
    clock.shift(timedelta(days=30))
    drop_idle_race_ratings()
    assert "/players/ann/" not in Api().client.get("/leaderboards/ratings/").text
