"""The navigation's five places, and the pages Improve, Together and Me."""

import re

import pytest
from django.test import Client
from django.utils.html import strip_tags

from games.models import Game
from siteconfig.models import Settings
from tests.client import Api
from tests.decks import EASY, EASY_WIN
from tests.factories import play, ranked_game, stock_ladder

PAGES = ["/improve/", "/together/", "/me/"]
RANKING = re.compile(r"\b(?:un)?(?:rank\w*|rated|ratings?)\b|provisional|fresh", re.IGNORECASE)


def main_of(client, path):
    return re.search(r"<main.*</main>", client.get(path, follow=True).text, re.DOTALL)[0]


def text_of(client, path):
    return " ".join(strip_tags(main_of(client, path).replace("<", " <")).split())


def links_of(html):
    return set(re.findall(r'<a [^>]*href="(/[^"#]*)', html))


@pytest.fixture
def guest(api):
    return Api(api.player)


def test_each_page_marks_its_place_in_the_bar(clock, account):
    ann, _ = account("ann"), account("bob")
    game = ann.win_daily()
    places = {
        "/daily/": ["/daily/2026-06-09/"],
        "/improve/": ["/ladder/play/", "/mistakes/", "/rules/", f"/replays/{game['id']}/"],
        "/together/": ["/race/", "/events/", "/clubs/", "/friends/", "/players/bob/"],
        "/me/": ["/leaderboards/", "/notifications/", "/accounts/", "/players/ann/"],
    }
    for place, paths in places.items():
        for path in paths:
            marked = re.findall(
                r'href="(\S+)" aria-current="page"><(?!/)', ann.client.get(path).text
            )
            assert marked[:1] == [place], path


@pytest.mark.parametrize("sign_up", ["open", "invitation"])
def test_every_link_opens_for_a_first_visitor(clock, sign_up):
    Settings(sign_up=sign_up).save()
    visitor = Client()
    links = set().union(*(links_of(visitor.get(path).text) for path in PAGES))
    assert {link for link in links if visitor.get(link).status_code != 200} == set()
    assert any("signup" in link for link in links) == (sign_up == "open")


def test_a_private_site_offers_an_outsider_only_what_is_open_to_them(transactional_db):
    Settings(sign_up="closed", is_private=True).save()
    links = links_of(Client().get("/accounts/login/").text)
    assert {link for link in links if not link.startswith("/accounts/")} == {"/", "/language/"}


def test_a_visitor_with_no_games_is_told_what_to_do(transactional_db):
    assert "Finish a game, and your wins and best times start here." in text_of(Client(), "/me/")


def test_a_casual_player_meets_no_term_of_ranking_until_they_have_a_rating(clock, guest):
    for path in ("/me/", "/me/games/"):
        assert RANKING.findall(text_of(guest.client, path)) == []
    guest.win_daily()
    play(ranked_game(guest.player), EASY_WIN)
    for path in ("/me/", "/me/games/", "/accounts/login/"):
        assert RANKING.findall(text_of(guest.client, path)) == []
    assert "Ladder" not in text_of(guest.client, "/me/")

    stock_ladder(1000)
    guest.play(guest.start_ladder(), "R")
    assert "Ladder, draw 1:" in text_of(guest.client, "/me/")


def test_improve_leads_to_the_review_of_a_game_long_enough_to_learn_from(guest):
    won = play(ranked_game(guest.player), EASY_WIN)
    play(ranked_game(guest.player), ["D", "R"])
    links = links_of(main_of(guest.client, "/improve/"))
    assert [link for link in links if "replays" in link] == [f"/replays/{won.public_id}/"]


def test_statistics_are_by_draw_and_keep_vegas_out_of_the_best_score(guest):
    won = play(ranked_game(guest.player), EASY_WIN)
    play(ranked_game(guest.player), EASY_WIN)
    play(ranked_game(guest.player, draw=3), ["D", "R"])
    vegas = play(ranked_game(guest.player, scoring="vegas"), EASY_WIN)
    Game.objects.filter(pk=won.pk).update(ms=151_000, score=100)
    Game.objects.exclude(pk__in=[won.pk, vegas.pk]).update(ms=200_000, score=90)
    Game.objects.filter(pk=vegas.pk).update(ms=180_000)

    text = text_of(guest.client, "/me/")
    assert "75% Win rate Played 4 Won 3 Wins in a row Best: 2 1 Daily streak 0" in text
    assert "Draw 1 Draw 3 Played 3 1 Won 3 0 Win rate 100% 0% Best time 2:31 –" in text
    assert f"Best score 100 – Fewest moves {won.moves} –" in text
    assert vegas.score > 100
    assert "Other wins" not in text


def test_a_win_on_known_cards_is_counted_apart(guest):
    guest.play(guest.new_game(deck=EASY), *EASY_WIN)
    text = text_of(guest.client, "/me/")
    assert "Played 0 Won 0" in text
    assert "Other wins: 1 Second tries, days caught up, and shared" in text
