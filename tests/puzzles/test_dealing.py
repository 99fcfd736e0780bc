"""Which puzzle a player is dealt: the next, a streak's, and the day's."""

from datetime import timedelta

import pytest

from games.models import DailyPuzzle, OpenPuzzle, PuzzleStreak, WithdrawnPuzzle
from games.solver.coach.judging.themes import Theme
from tests.client import Api, refusal, together
from tests.puzzles.solving import PUZZLES, RIGHT, THEMES, WRONG, attempt, deal, ok, results

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("few_puzzles")]


def themes_of(puzzle):
    return PUZZLES[puzzle["id"]].themes


def leave_only(*ids):
    WithdrawnPuzzle.objects.bulk_create(WithdrawnPuzzle(id) for id in PUZZLES.keys() - ids)


def test_two_devices_get_the_same_puzzle(api):
    other = Api(api.player)
    for way in ("next", "streak"):
        one, two = together(*(lambda each=each, way=way: deal(each, way) for each in (api, other)))
        assert one == two == deal(api, way)
    puzzle = deal(api)
    assert deal(api, theme=Theme.OTHER) == deal(api, theme=themes_of(puzzle)[0]) == puzzle


def test_changing_theme_gets_that_theme_but_is_rid_of_no_rated_puzzle(api):
    dealt = [deal(api, theme=theme) for theme in THEMES]
    assert [themes_of(puzzle) for puzzle in dealt] == [(theme,) for theme in THEMES]
    assert all(puzzle["rated"] for puzzle in dealt)
    assert [deal(api, theme=theme) for theme in THEMES] == dealt
    assert attempt(api, dealt[1])["rated"]
    assert deal(api, theme=THEMES[1]) != dealt[1]
    assert deal(api) == dealt[0]


@pytest.mark.parametrize("theme", ["none", 7, "\0"])
def test_an_unknown_theme_is_refused(api, theme):
    response = api.post("puzzles/next/", {"theme": theme})
    assert refusal(response) == (400, "malformed")
    assert response.json()["message"] == "There is no such theme of puzzle."


def test_a_player_who_has_seen_them_all_gets_the_one_seen_longest_ago(api, clock):
    leave_only("p0", "p1", "p3", "p6")
    for puzzle in ("p3", "p0", "p6", "p3"):
        attempt(api, puzzle)
        clock.shift(timedelta(minutes=1))
    for theme, expected in (("wrong_king", "p0"), (None, "p1"), (None, "p6"), (None, "p3")):
        puzzle = deal(api, theme=theme)
        assert puzzle["id"] == expected
        assert puzzle["rated"] == attempt(api, puzzle)["rated"] == (expected == "p1")


def test_a_withdrawn_puzzle_is_replaced_and_unrated_but_keeps_its_link(api):
    before = [deal(api), deal(api, "streak")]
    WithdrawnPuzzle.objects.bulk_create(WithdrawnPuzzle(each["id"]) for each in before)
    assert not ok(api.get(f"puzzles/{before[0]['id']}/"))["rated"]
    after = [deal(api), deal(api, "streak")]
    assert len({each["id"] for each in before + after}) == 4
    assert not attempt(api, before[0])["rated"]
    assert refusal(api.post("puzzles/next/", {"theme": "ending"})) == (404, "not_found")


@pytest.mark.parametrize("ways", [("next", "streak"), ("streak", "next")])
def test_no_two_ways_deal_the_same_puzzle(api, ways):
    leave_only("p0", "p15", "p29")
    assert {deal(api, way)["id"] for way in ways} == {"p0", "p29"}
    attempt(api, "p15")
    attempt(api, deal(api, "streak"))
    assert attempt(api, OpenPuzzle.objects.get().puzzle)["rated"]


def test_the_days_puzzle_is_never_dealt_rated(api):
    leave_only("p15")
    assert not deal(api)["rated"]


def play_streak(api, length):
    """Returns the ratings of its puzzles, and what the miss was told."""
    ratings = []
    for solved in range(length + 1):
        puzzle = deal(api, "streak")
        ratings.append(puzzle["rating"])
        assert puzzle["streak"]["length"] == solved
        answer = attempt(api, puzzle, RIGHT if solved < length else WRONG)
        assert (answer["rated"], answer["streak"]["over"]) == (False, solved == length)
    return ratings, answer["streak"]


def test_a_streak_gets_harder_until_the_first_miss(api):
    ratings, end = play_streak(api, 3)
    assert ratings == sorted(set(ratings))
    assert end == {"length": 3, "best": 3, "over": True}
    again, end = play_streak(api, 1)
    assert again[0] < 700
    assert end == {"length": 1, "best": 3, "over": True}
    assert PuzzleStreak.objects.get().length == 3
    attempt(api, deal(api, "streak"))
    assert attempt(api, "p29", WRONG)["streak"] is None
    assert (results(api)["streak"], results(api)["best_streak"]) == (1, 3)


def test_the_daily_is_everyones_and_its_first_attempt_stands(api, clock):
    assert ok(Api().get("puzzles/daily/")) == ok(api.get("puzzles/daily/"))
    assert results(api)["daily"] == {"date": "2026-06-10", "solved": None}
    assert not attempt(api, "p15", WRONG)["rated"]
    attempt(api, "p15")
    assert results(api)["daily"]["solved"] is ok(api.get("puzzles/daily/"))["solved"] is False

    clock.move_to("2026-06-11 00:00Z")
    daily = ok(api.get("puzzles/daily/"))
    assert (daily["date"], daily["solved"]) == ("2026-06-11", None)
    assert daily["id"] == DailyPuzzle.objects.latest("day").puzzle != "p15"
    leave_only("p0")
    assert ok(api.get("puzzles/daily/")) == daily


def test_an_attempt_begun_before_midnight_counts_for_an_hour(new_api, clock):
    for time, expected in (("00:59", 1), ("01:00", 0)):
        clock.move_to(f"2026-06-11 {time}Z")
        attempt(api := new_api(), "p15")
        assert api.player.dailypuzzleresult_set.count() == expected
