"""A race's result can be found again, by everyone who had a part in it."""

import re
from datetime import timedelta

import pytest
from django.utils.html import strip_tags

from games.engine import State
from games.models import Game, Seat
from tests.client import Api, refusal
from tests.decks import EASY, EASY_WIN
from tests.races.racing import challenge_taken, column, look, matched, running

pytestmark = pytest.mark.usefixtures("no_daily_today", "easy_deals")


def page(viewer, path):
    """Its text, and the races that it links to."""
    html = viewer.client.get(path, follow=True).text
    return " ".join(strip_tags(html).replace("&nbsp;", " ").split()), re.findall(
        r'href="/race/(\w{6})/(?:\?results)?"', html
    )


@pytest.fixture
def ann(account):
    return account("ann")


@pytest.fixture
def sent(ann, clock):
    """Ann's challenge: one card home at once, and another after a minute."""
    game = ann.play(ann.new_game(deck=EASY), "AC>F")
    clock.shift(timedelta(minutes=1))
    return ann.play(game, "2C>F", "R")


@pytest.mark.slow
def test_histories_give_the_rivals_the_place_the_rating_and_the_link(ann, account, clock):
    bob = account("bob")
    code, won, lost = matched(clock, ann, bob)
    ann.play(won, "AC>F", "R")
    assert "Still under way, against bob" in page(ann, "/me/games/")[0]
    bob.play(lost, "R")
    for viewer, path, line in (
        (ann, "/race/", "Place 1 of 2, against bob · Rating −248"),
        (ann, "/me/games/", "Place 1 of 2, against bob · Rating −248"),
        (Api(), "/players/bob/", "Place 2 of 2, against ann · Rating −265"),
    ):
        text, links = page(viewer, path)
        assert (line in text, links) == (True, [code])


def test_a_private_race_is_linked_only_for_its_players(ann, api, clock):
    guest = Api(api.player)
    code, *_ = running(clock, guest, ann, seconds=30, name="<Kim>")
    clock.shift(timedelta(seconds=30))
    look(code)
    assert page(guest, "/me/games/")[1] == page(guest, "/players/ann/")[1] == [code]
    text, links = page(Api(), "/players/ann/")
    assert ("Tied for place 1 of 2, against &lt;Kim&gt;" in text, links) == (True, [])


def test_a_banned_rival_is_not_named(ann, account, clock):
    bob = account("bob")
    code, *games = running(clock, ann, bob)
    for player, game in zip((ann, bob), games, strict=True):
        player.play(game, "R")
    bob.player.is_active = False
    bob.player.save()
    assert column(look(code), "name") == [("ann",), ("A banned player",)]
    assert "against A banned player" in page(ann, "/race/")[0]


@pytest.mark.slow
def test_the_sender_and_the_takers_see_the_attempts(ann, sent, account, clock):
    bob, cat = account("bob"), account("cat")
    lost = challenge_taken(clock, bob, sent, "AC>F", "R")
    won = challenge_taken(clock, cat, sent, *EASY_WIN)
    challenge = f"/challenge/{sent['id']}/"
    for path in ("/race/", "/me/games/", challenge):
        text, links = page(ann, path)
        assert links == [won, lost]
        assert re.search("cat beat you Won in 0:00 .* bob lost to you 1 card home", text)
    assert "2 attempts at this challenge" in page(ann, "/me/games/")[0]
    assert f"/challenge/{look(won, cat)['game']}/" in ann.client.get("/race/").text
    assert re.search("cat beat ann .* bob lost to ann", page(bob, challenge)[0])
    assert page(bob, "/race/")[1] == [lost]
    assert page(Api(), challenge)[1] == page(bob, "/players/ann/")[1] == []


def test_a_rematch_of_a_challenge_is_against_the_same_game(ann, sent, api, clock):
    code = challenge_taken(clock, api, sent, "R")
    again = api.post(f"races/{code}/rematch/").json()
    assert column(again, "name", "label")[0] == ("ann", "recording")
    ann.player.delete()
    assert refusal(api.post(f"races/{code}/rematch/")) == (404, "not_found")


def test_a_stand_in_is_said_to_be_credited_only_if_it_was(sent, api, clock):
    early = challenge_taken(clock, api, sent, "AC>F", "R")
    assert column(look(early), "home", "home_before_credit") == [(2, 1), (1, None)]
    late = api.post(f"races/{early}/rematch/").json()["code"]
    clock.shift(timedelta(minutes=2))
    api.post(f"races/{late}/leave/")
    assert column(look(late), "home", "home_before_credit") == [(2, None), (0, None)]


def test_a_challenge_counts_one_card_in_the_singular(ann):
    game = ann.play(ann.new_game(deck=EASY), "AC>F", "R")
    assert "1 card home in" in Api().client.get(f"/challenge/{game['id']}/").text


def test_the_replay_page_plays_each_move_once(sent, api, clock, monkeypatch):
    code = challenge_taken(clock, api, sent, "D", "R")
    played, play = [], State.play
    monkeypatch.setattr(State, "play", lambda state, move: played.append(move) or play(state, move))
    assert len(Api().client.get(f"/race/{code}/replay/").context["data"]["replays"]) == 2
    assert len(played) == sum(game.seq for game in Game.objects.all())


def test_a_name_cannot_end_the_replay_pages_data(sent, api, clock):
    code = challenge_taken(clock, api, sent, "D", "R")
    Seat.objects.filter(player=api.player).update(nickname="</script><b>")
    data = Api().page_data("data", f"/race/{code}/replay/")
    assert "</script><b>" in [each["name"] for each in data["race"]["players"]]
    assert len(data["replays"]) == 2
