"""The trophies for puzzles and lessons."""

from datetime import timedelta

import pytest

from games.models import DailyPuzzle, LessonDone
from tests.puzzles.conftest import few_puzzles  # noqa: F401
from tests.puzzles.solving import RIGHT, WRONG, attempt, deal

pytestmark = pytest.mark.usefixtures("few_puzzles")


@pytest.fixture
def news_after(api, clock):
    """Attempts a puzzle a minute later, and gives the keys of the trophies that are announced."""

    def play(puzzle, moves=RIGHT):
        clock.shift(timedelta(minutes=1))
        attempt(api, puzzle, moves)
        return announced(api)

    return play


def announced(api):
    return [item["key"] for item in api.get("trophies/news/").json()["news"]]


def trophy(api, key):
    return next(each for each in api.get("trophies/").json()["results"] if each["key"] == key)


def test_a_first_attempt_counts_and_a_miss_only_once_it_has_come_back(api, clock, news_after):
    assert announced(api) == news_after("p1", WRONG) == news_after("p1") == []
    assert (news_after("p2"), news_after("p2"), news_after("p3")) == (["first_puzzle"], [], [])
    first = trophy(api, "first_puzzle")
    assert (first["earned_at"], first["game"]) == ("2026-06-10T12:03:00Z", None)
    assert trophy(api, "puzzles_50")["progress"] == 2
    clock.shift(timedelta(days=1))
    assert news_after("p1") == ["puzzle_retry"]


@pytest.mark.slow
def test_a_streaks_trophy_is_announced_once_and_keeps_its_date(api, news_after):
    news = [news_after(deal(api, "streak")) for _ in range(9)]
    assert trophy(api, "puzzle_streak_10")["progress"] == 9
    news += [news_after(deal(api, "streak"), moves) for moves in (RIGHT, RIGHT, WRONG)]
    assert news[1:] == [[]] * 8 + [["puzzle_streak_10"], [], []]
    assert trophy(api, "puzzle_streak_10")["earned_at"] == "2026-06-10T12:10:00Z"


@pytest.mark.slow
def test_daily_puzzles_count_if_solved_on_their_day(api, clock, news_after):
    news = []
    for day in range(11, 19):
        clock.shift(timedelta(days=1))
        DailyPuzzle.objects.create(day=f"2026-06-{day}", puzzle=f"p{day}")
        news.append(news_after(f"p{day}", WRONG if day == 13 else RIGHT))
    assert news[1:] == [[]] * 6 + [["daily_puzzles_7"]]


@pytest.mark.slow
def test_lessons_earn_trophies_that_the_pages_show(account, clock):
    ann, news = account("ann"), []
    for number in range(12):
        clock.shift(timedelta(minutes=1))
        LessonDone.objects.create(player=ann.player, slug=f"lesson-{number}")
        news.append(announced(ann))
    assert news == [["first_lesson"], *[[]] * 10, ["lessons_12"]]
    assert '<li class="trophy" id="lessons_12">' in ann.client.get("/trophies/").text
    shown = ann.get("players/ann/").json()["trophies"]
    assert [each["key"] for each in shown] == ["lessons_12", "first_lesson"]
