"""Deals from other programs, and links to deals."""

import html
import json
import re
from functools import partial

import pytest

from games.engine import WRITERS, format_deck, parse_deck
from games.models import Game
from tests.client import Api, refusal, together
from tests.decks import EASY, OPENING
from tests.engine.test_formats import FIRST, JSON, NUMBERED, PILES, SAMPLES, STOCK


def path_of(url):
    return url.removeprefix("http://testserver")


@pytest.mark.parametrize(
    "deck",
    [*(write(FIRST) for write in WRITERS.values()), json.loads(JSON), list(FIRST)],
    ids=[*WRITERS, "an object", "a list"],
)
def test_a_game_starts_from_any_format(api, deck):
    game = api.new_game(deck=deck)
    assert (game["deal"]["source"], game["ranked"]) == ("typed", False)
    assert Game.objects.get().cards == FIRST


@pytest.mark.parametrize(("numbering", "number", "deck"), NUMBERED)
def test_another_programs_number_is_labelled_and_unranked(api, numbering, number, deck):
    game = api.play(api.new_game(number=number, numbering=numbering), "R")
    by_text = api.new_game(number=str(number), numbering=numbering)
    label = {"source": "numbered", "number": number, "numbering": numbering}
    for each in (game, by_text, api.new_game(again=game["id"])):
        assert each["deal"] == {**label, "number_text": str(number), "difficulty": None}
        assert not each["ranked"]
    assert {each.deck for each in Game.objects.all()} == {deck}
    whose = {"pysol": "PySolFC", "greenfelt": "Green Felt"}[numbering]
    assert f"{whose} deal {number} · Draw 1" in api.client.get(f"/replays/{game['id']}/").text


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ({"deck": [PILES, STOCK]}, "seven piles and a stock"),
        ({"deck": SAMPLES["boards.pysol.txt"]}, "That is 2 deals"),
        ({"deck": " " * 20_000 + OPENING}, "too long"),
        ({"deck": 7}, "must be text"),
        ({"number": 10**20 + 1, "numbering": "pysol"}, f"1 to {10**20}"),
        ({"number": "0"}, "1 to 2147483647"),
        ({"number": "1e9"}, "whole number"),
        ({"number": 4.5e19, "numbering": "pysol"}, "whole number"),
        ({"number": 1, "numbering": "windows"}, "pysol or greenfelt"),
        ({"deck": OPENING, "numbering": "pysol"}, "goes with a number"),
    ],
    ids=lambda value: ascii(value)[:30],
)
@pytest.mark.parametrize("route", ["games/", "deals/"])
def test_a_bad_deal_is_explained(api, route, body, says):
    response = api.post(route, body)
    assert refusal(response) == (400, "malformed")
    assert says in response.json()["message"]
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    ("body", "path"),
    [
        ({"number": 7}, "/deals/7/?draw=1"),
        ({"number": 10**20, "numbering": "pysol", "draw": 3}, f"/deals/pysol-{10**20}/?draw=3"),
        ({"deck": JSON, "max_recycles": 0}, f"/deals/{''.join(FIRST)}/?draw=1&max_recycles=0"),
        (
            {"number": 7, "numbering": "greenfelt", "scoring": "vegas", "max_recycles": None},
            "/deals/greenfelt-7/?draw=1&scoring=vegas&max_recycles=null",
        ),
    ],
)
def test_a_link_starts_the_same_game_as_the_request_did(api, body, path):
    shared = Api().post("deals/", body).json()
    assert path_of(shared.pop("url")) == path
    request = Api().page_data("link", path)
    assert not Game.objects.exists()
    linked, original = api.new_game(**request), api.new_game(**body)
    assert (linked["deal"], linked["rules"]) == (original["deal"], original["rules"])
    [deck] = {game.cards for game in Game.objects.all()}
    assert {name: parse_deck(text) for name, text in shared.items()} == dict.fromkeys(WRITERS, deck)


def test_a_link_that_is_opened_twice_at_once_starts_one_game(api):
    request, tabs = api.page_data("link", "/deals/7/"), [Api(api.player) for _ in "ab"]
    answers = together(*(partial(tab.post, "games/", request) for tab in tabs))
    assert sorted(answer.status_code for answer in answers) == [200, 201]
    assert {answer.json()["id"] for answer in answers} == {Game.objects.get().public_id}


def test_a_link_resumes_its_own_game_and_no_other(account):
    ann = account("ann")
    ann.play(ann.new_game(number=7), "D", "R")
    linked, _ = ann.play(ann.new_game(number=7), "D"), ann.play(ann.new_game(), "D")
    assert ann.page_data("game", "/deals/7/")["id"] == linked["id"]
    ann.play(linked, "R")
    assert ann.page_data("game", "/deals/7/")["status"] == "lost"
    assert ann.page_data("game", "/deals/7/?draw=3") is None


@pytest.mark.parametrize("name", ["".join(FIRST)[:60], "".join(FIRST).replace("KD", "KS"), "x-7"])
def test_a_broken_link_says_so(db, name):
    response = Api().client.get(f"/deals/{name}/")
    assert response.status_code == 400
    assert "This link names no deal" in response.text


@pytest.mark.parametrize(
    "tail",
    [
        "?draw=3&scoring=vegas).",
        "./?draw=3&amp;scoring=vegas",
        "/%E2%80%8B?DRAW=3&Scoring=Vegas?utm_source=x",
        "/?draw%3D3%26scoring%3Dvegas",
    ],
)
def test_a_link_survives_a_chat(db, tail):
    request = Api().page_data("link", f"/deals/pysol-7{tail}")
    assert (request["number"], request["draw"], request["scoring"]) == ("7", 3, "vegas")


def test_a_replay_offers_its_deal_once_that_is_public(account, clock):
    ann = account("ann")
    replay = f"/replays/{ann.play(ann.start_daily(), 'D', 'R')['id']}/"

    def offered():
        return [
            html.unescape(x)
            for x in re.findall('translate="no">([^<]*)</code>', ann.client.get(replay).text)
        ]

    assert offered() == []
    clock.move_to("2026-06-11 01:00Z")
    link, *formats = offered()
    assert formats == [write(parse_deck(EASY)) for write in WRITERS.values()]
    assert ann.page_data("link", path_of(link))["deck"] == EASY


def test_a_copy_of_a_deal_in_play_is_as_secret_in_any_format(api, clock):
    game = api.new_game(deck=WRITERS["digits"](parse_deck(EASY)))
    assert not game["allows_hints"]
    assert format_deck(parse_deck(EASY)) not in api.get(f"games/{game['id']}/replay/").text
