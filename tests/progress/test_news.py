"""What the result sheet is told about a game."""

from datetime import date, timedelta

import pytest

from games.models import Game
from games.progress.rules.medals import MonthTally
from games.progress.rules.news import month_news
from tests.client import refusal
from tests.decks import EASY_WIN
from tests.progress.playing import lose, news, win

pytestmark = pytest.mark.usefixtures("no_daily_today")


@pytest.fixture
def ann(account):
    return account("ann")


def texts(api, game, kind="record"):
    return [(item["text"], item["detail"]) for item in news(api, game) if item["kind"] == kind]


def test_a_first_win_leads_and_beats_no_best(ann, clock):
    game = win(ann, clock, seconds=300)
    first, *rest = news(ann, game)
    assert (first["kind"], first["key"], first["text"]) == ("trophy", "first_win", "Your first win")
    assert first["picture"].endswith(".svg#first_win")
    assert {item["kind"] for item in rest} == {"trophy", "unlock"}
    assert texts(ann, game, "unlock") == [
        ("Unlocked: Waves backs", "You can choose it in Settings.")
    ]


def test_bests_are_among_like_games_and_news_never_changes(ann, clock):
    slow = win(ann, clock, seconds=50, opening=["D", "U"])
    lose(ann, clock)
    other_draw = win(ann, clock, seconds=10, draw=3)
    lose(ann, clock)
    quick = win(ann, clock, seconds=40)
    assert texts(ann, other_draw) == []
    assert texts(ann, quick) == [
        ("Best time: 0:40", "Your best was 0:50."),
        ("Fewest moves: 52", "Your best was 54."),
    ]
    then = [news(ann, game) for game in (slow, quick)]
    win(ann, clock, seconds=5)
    assert [news(ann, game) for game in (slow, quick)] == then


def test_a_higher_score_is_a_best_but_a_fraction_of_a_second_is_not(ann, clock):
    first = win(ann, clock, seconds=20.9)
    Game.objects.filter(public_id=first["id"]).update(score=500)
    lose(ann, clock)
    second = win(ann, clock, seconds=20.1)
    assert texts(ann, second) == [(f"Best score: {second['score']}", "Your best was 500.")]


def test_a_run_is_news_from_its_second_win(ann, clock):
    games = [play(ann, clock) for play in (win, win, lose, win, win, win)]
    assert [texts(ann, game) for game in games] == [
        [],
        [("2 wins in a row", "That is your longest run.")],
        [],
        [],
        [("2 wins in a row", "")],
        [("3 wins in a row", "That is your longest run.")],
    ]
    assert news(ann, games[2]) == []


def test_only_the_first_win_of_a_day_brings_its_streak_and_its_medal(ann, clock):
    for day in (8, 9):
        ann.win_daily(f"2026-06-0{day}")  # caught up, so for the medal alone
    for _ in range(5):
        clock.shift(timedelta(days=1))
        begun_first = ann.start_daily(draw=3)
        clock.shift(timedelta(seconds=1))
        game = ann.win_daily()
    before = news(ann, game)
    clock.shift(timedelta(seconds=1))
    won_second = ann.play(begun_first, *EASY_WIN)

    assert news(ann, game) == before
    assert texts(ann, game, "streak") == [("Daily streak: 5 days", "")]
    assert texts(ann, game, "medal") == [("Bronze medal", "For the dailies of June 2026.")]
    assert [item["key"] for item in before][:2] == ["bronze", "first_medal"]
    assert texts(ann, won_second, "streak") == texts(ann, won_second, "medal") == []


def test_a_day_caught_up_says_how_far_the_next_medal_is(ann):
    games = [ann.win_daily(f"2026-06-0{day}") for day in (8, 8, 9)]
    assert [texts(ann, game) for game in games] == [
        [("June 2026: 1 day won", "Bronze medal: 6 days to go.")],
        [],
        [("June 2026: 2 days won", "Bronze medal: 5 days to go.")],
    ]
    tallies = [MonthTally(date(2026, 6, 1), days) for days in (7, 8, 29, 30)]
    assert [item.detail for tally in tallies for item in month_news(tally)] == [
        "Silver medal: 6 days to go.",
        "Perfect month: 1 day to go.",
    ]


def test_an_open_game_has_none_yet(ann):
    assert refusal(ann.get(f"games/{ann.new_game()['id']}/news/")) == (403, "forbidden")
