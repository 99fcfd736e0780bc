"""The puzzles' home page, the ways into puzzles, and the files for offline play."""

import gzip
import re

import pytest
from django.test import Client

from games.models import LessonDone, Puzzler
from games.puzzles.rules.lessons.course import LESSONS
from games.puzzles.rules.themes import PuzzleTheme
from games.puzzles.views import offline
from games.solver.coach.judging.themes import Theme
from tests.overview.test_places import links_of, main_of, text_of
from tests.puzzles.solving import PUZZLES, RIGHT, WRONG, attempt, deal

pytestmark = pytest.mark.usefixtures("few_puzzles")


@pytest.fixture(autouse=True)
def _fresh_positions(monkeypatch):
    monkeypatch.setattr(offline, "_shared", offline.SharedAnswers(1))


def test_a_visitor_is_invited_and_shown_no_figures():
    page = main_of(Client(), "/puzzles/")
    links = links_of(page)
    assert "Try a puzzle" in page
    assert re.findall("Solved|Your |provisional", page) == []
    assert {f"/puzzles/next/?theme={theme}" for theme in PuzzleTheme} < links
    assert "/puzzles/retry/" not in links


def test_the_home_page_shows_how_a_player_is_doing(account, clock):
    ann = account("ann")
    missed = deal(ann, theme="wrong_king")
    answer = attempt(ann, missed, WRONG)
    attempt(ann, "p15")  # today's
    text = text_of(ann.client, "/puzzles/")
    assert f"Puzzle rating {answer['rating']}? Solved, of 2 1 Next puzzle" in text
    now = "Wed 10 Jun, 12:00 UTC"
    assert f"Your latest puzzles Solved {now} Missed −{-answer['change']} {now}" in text
    assert "Solved. The next comes at 00:00" in text
    assert "the most cards. Solved: 1 of 2" in text
    assert "The next is due Thu 11 Jun" in text

    attempt(ann, deal(ann, "streak"), RIGHT)
    clock.shift(86_400)
    text = text_of(ann.client, "/puzzles/")
    assert "Go on from 1. Your best is 1" in text
    assert "1 has come back" in text
    assert "One position, the same for everyone" in text


def test_the_rating_is_on_improve_me_and_the_profile_once_there_is_one(account):
    ann = account("ann")
    pages = [(ann.client, "/improve/"), (ann.client, "/me/"), (Client(), "/players/ann/")]
    assert not any("1234" in text_of(*page) for page in pages)
    Puzzler.objects.create(player=ann.player, rating=1234, sigma=80, attempts=20)
    assert all("Puzzle rating 1234" in text_of(*page) for page in pages)


def test_improve_leads_with_puzzles_and_the_next_lesson(account):
    ann, (first, second, *_) = account("ann"), LESSONS
    for slug in (first, second):
        links = re.findall(r'href="(/[^"]*)"', main_of(ann.client, "/improve/"))
        assert links[:4] == ["/puzzles/next/", "/puzzles/", f"/lessons/{slug}/", "/lessons/"]
        LessonDone.objects.create(player=ann.player, slug=slug)
    assert f"Done: 2 of {len(LESSONS)}" in text_of(ann.client, "/puzzles/")


def test_the_daily_deal_leads_to_the_daily_puzzle():
    assert "/puzzles/daily/" in links_of(main_of(Client(), "/daily/"))


def test_every_theme_of_mistake_leads_to_puzzles():
    titles = {theme: text_of(Client(), f"/puzzles/next/?theme={theme}") for theme in Theme}
    assert not titles.pop(Theme.OTHER).startswith("Puzzles:")
    assert all(text.startswith(f"Puzzles: {PuzzleTheme(t).label}") for t, text in titles.items())


@pytest.mark.parametrize("path", ["/puzzles/p99/", "/puzzles/next/?theme=%00kings"])
def test_an_unknown_puzzle_or_theme_says_so_and_leads_on(path):
    assert Client().get(path).status_code == 404
    assert "puzzle" in text_of(Client(), path).removesuffix("Find a puzzle")
    assert links_of(main_of(Client(), path)) == {"/puzzles/"}


def test_a_shared_link_previews_its_goal_and_no_more():
    previews = re.findall(r'property="og:\w+" content="(.*?)"', Client().get("/puzzles/p3/").text)
    assert "A Klondike puzzle: can you turn over a card in 2 moves?" in previews
    assert "King" not in " ".join(previews)


def test_the_offline_page_is_the_same_for_everyone(account):
    answers = [each.get("/puzzles/offline/") for each in (account("ann").client, Client())]
    assert answers[0].text == answers[1].text
    assert not answers[0].cookies


def test_the_offline_positions_are_those_of_the_api_with_their_themes(api):
    address = re.search(r'"(/puzzles/positions\S+)"', Client().get("/puzzles/offline/").text)[1]
    plain, packed = Client().get(address), Client().get(address, HTTP_ACCEPT_ENCODING="gzip")
    assert gzip.decompress(packed.content) == plain.content
    assert "immutable" in packed["Cache-Control"]
    assert len(plain.json()) == len(PUZZLES)
    assert plain.json()[3] == api.get("puzzles/p3/").json() | {"themes": ["wrong_king"]}
