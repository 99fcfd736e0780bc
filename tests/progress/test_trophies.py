"""Which games earn which trophies."""

import re
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path

import pytest
from django.utils import timezone

from accounts.models import Player
from accounts.services import create_guest
from games.daily.streaks import DailyWin, steps_of
from games.models import Game
from games.overview.queries import statistics_of
from games.play.rules.packing import pack
from games.progress.rules.career import LOSSES_REMEMBERED, Career
from games.progress.rules.dailies import Dailies
from games.progress.rules.looks import Look
from games.progress.rules.medals import DealWin
from games.progress.rules.results import Result
from games.progress.rules.shelf import Shelf
from games.progress.rules.trophies import TROPHIES, Measure
from games.rankings.services.voiding import set_voided
from tests.client import PASSWORD, Api
from tests.decks import EASY, EASY_WIN, OFFLINE_NUMBER, OFFLINE_WIN
from tests.progress.playing import earned, lose, news, trophies, win
from tests.races.racing import running

START = timezone.now()
MINUTE = 60_000
# It undoes a move and takes two passes, so it earns nothing but the first win.
PLAIN = ["D", "U", *"D" * 25, "A"]


def result(moves_played=PLAIN, ms_a_move=1000, **fields):
    log = [(seq, move, ms_a_move * (seq - 1)) for seq, move in enumerate(moves_played, 1)]
    plain = Result(
        *(1, START, "solo", "winnable", "easy", "a deck", 1, "standard", None),
        *("won", 500, 150, 5 * MINUTE, 52, 0, False, pack(log, len(log))),
    )
    return plain._replace(**fields)


def career(*results):
    counted = Career()
    for pk, each in enumerate(results, 1):
        counted.add(each._replace(pk=pk))
    return counted


CLEAN, ONE_PASS = [*"D" * 25, "A"], ["D", "U", *"D" * 24, "A"]
OFFLINE = {"kind": "offline", "source": "numbered", "difficulty": ""}
VEGAS = {"scoring": "vegas", "score": 208}
HARDEST = {"moves_played": CLEAN, "difficulty": "hard", "draw": 3}
EVERYTHING = {"moves_played": ["A"], "difficulty": "hard", "moves": 52, "ms": MINUTE}


@pytest.mark.parametrize(
    ("fields", "keys"),
    [
        ({}, ""),
        ({"moves_played": CLEAN}, "clean_win"),
        ({"moves_played": ONE_PASS}, "one_pass"),
        ({"moves_played": [*"D" * 25, "U", "A"]}, ""),
        ({"moves_played": ["D", "U", *"D" * 8, "A"], "draw": 3}, "draw_three one_pass"),
        ({"moves_played": ["D", "U", *"D" * 9, "A"], "draw": 3}, "draw_three"),
        ({"log": None}, ""),
        ({"source": "random"}, "random_win"),
        ({"ms": 15 * MINUTE}, "long_game"),
        ({"ms": 4 * MINUTE}, ""),
        ({"ms": 2 * MINUTE}, "quick_win"),
        ({"ms": 2 * MINUTE - 1}, "quick_win lightning_win"),
        ({"moves": 111}, ""),
        ({"moves": 110}, "few_moves"),
        ({"difficulty": "hard"}, "hard_deal"),
        (HARDEST, "hard_deal draw_three clean_win masterpiece"),
        (VEGAS | {"max_recycles": 0}, "vegas_profit vegas_win"),
        (VEGAS | {"max_recycles": 1}, "vegas_profit"),
        (VEGAS, "vegas_profit"),
        ({"kind": "daily", "source": "practice"}, "first_daily"),
        (EVERYTHING, "clean_win one_pass hard_deal few_moves quick_win lightning_win"),
        (EVERYTHING | OFFLINE, "clean_win one_pass few_moves"),
        (EVERYTHING | {"hints": 1}, ""),
        (EVERYTHING | {"via_api": True}, ""),
        *((EVERYTHING | {"source": source}, "") for source in ("typed", "numbered", "practice")),
    ],
)
def test_what_one_win_earns(fields, keys):
    assert set(career(result(**fields)).shelf.earned) == {"first_win", *keys.split()}


def test_a_loss_can_be_a_profit():
    lost = [result(status="lost", scoring="vegas", score=score) for score in (-2, 3)]
    assert career(*lost).shelf.earned == {"vegas_profit": 2}


def test_a_comeback_is_a_win_from_the_start_on_a_deal_lost_lately():
    lost, again = result(status="lost"), result(source="practice")
    others = [result(status="lost", deck="another", home=0)] * (LOSSES_REMEMBERED - 1)
    assert career(lost, *others, again).shelf.earned["comeback"] == LOSSES_REMEMBERED + 1
    assert "comeback" not in career(lost, *others, others[0], again).shelf.earned
    assert "comeback" not in career(again, lost).shelf.earned


@pytest.mark.parametrize(("moves", "is_earned"), [(19, False), (20, True)])
def test_giving_up_at_once_leads_to_no_comeback(moves, is_earned):
    counted = career(result(status="lost", moves=moves), result(source="practice"))
    assert ("comeback" in counted.shelf.earned) == is_earned


def test_counts_and_the_anniversary_go_to_the_game_that_reached_them():
    won, lost = result(), result(status="lost", deck="another", home=10)
    late = [won._replace(ended_at=START + timedelta(days)) for days in (364, 365)]
    offline_loss = lost._replace(**OFFLINE)
    counted = career(won, won, lost, won, offline_loss, *[won] * 16, *late)
    firsts = {"first_win": 1, "run_3": 7, "wins_10": 12, "run_10": 14}
    assert counted.shelf.earned == firsts | {"cards_1000": 21, "anniversary": 23}
    assert (counted.run, counted.best_run) == (19, 19)


def test_a_year_of_dailies_with_one_day_missed():
    days = {number: date(2026, 1, 1) + timedelta(number - 1) for number in range(1, 377)}
    noons = {pk: datetime.combine(day, time(12), UTC) for pk, day in days.items() if pk != 10}
    streak_wins = [DailyWin(pk, noon, noon, UTC, noon.date(), False) for pk, noon in noons.items()]
    deal_wins = [DealWin(pk, noon.date()) for pk, noon in noons.items()]
    shelf = Shelf()
    steps = list(steps_of(streak_wins))
    Dailies.of(steps, deal_wins, noons[376] + timedelta(days=2)).put_on(shelf)
    streaks = {"streak_3": 3, "streak_7": 7, "streak_30": 40, "streak_365": 375}
    medals = {"first_medal": 7, "gold_medal": 22, "perfect_month": 59, "medals_12": 341}
    assert shelf.earned == streaks | medals
    assert shelf.counts[Measure.STREAK] == 0


def test_every_trophy_has_a_picture_and_every_look_one_trophy():
    pictures = re.findall(r'<symbol id="(.+?)"', Path("static/img/trophies.svg").read_text())
    assert {trophy.key for trophy in TROPHIES} <= set(pictures)
    unlocked = [look.key for trophy in TROPHIES for look in trophy.unlocks]
    assert sorted(unlocked) == sorted(look.key for look in Look)


@pytest.mark.usefixtures("no_daily_today")
class TestStoredGames:
    def test_a_guests_trophies_go_to_the_account_and_are_public(self, account, clock):
        ann, guest = account("ann"), Api(create_guest())
        first, _, _ = win(guest, clock), win(ann, clock), lose(ann, clock, cards_home=4)
        assert trophies(guest)["first_win"] == {
            "key": "first_win",
            "name": "First win",
            "description": "Win a game.",
            "picture": "/static/img/trophies.svg#first_win",
            "earned_at": "2026-06-10T12:00:00Z",
            "game": first["id"],
            "progress": 1,
            "goal": 1,
            "unlocks": [{"kind": "back", "key": "waves", "name": "Waves backs"}],
        }
        guest.client.post("/accounts/login/", {"login": "ann", "password": PASSWORD})

        held, public = trophies(ann), Api().get("players/ann/").json()
        assert held["first_win"]["game"] == first["id"]
        assert held["wins_10"]["progress"] == public["won"] == 2
        assert (held["run_3"]["progress"], held["cards_1000"]["progress"]) == (0, 108)
        assert {each["key"]: each["earned_at"] for each in public["trophies"]} == {
            key: held[key]["earned_at"] for key in earned(ann)
        }

    def test_a_void_takes_them_back_and_a_restore_returns_them(self, account, clock):
        ann, operator = account("ann"), Player.objects.create(username="root")
        game = win(ann, clock)
        before = earned(ann)
        set_voided(Game.objects.get(), operator, "Helped", voided=True)
        assert (earned(ann), news(ann, game)) == ({}, [])
        set_voided(Game.objects.get(), operator, "A mistake", voided=False)
        assert earned(ann) == before != {}

    def test_an_offline_win_takes_its_place_in_time_and_adds_to_no_count_of_wins(self, clock):
        api = Api(create_guest())
        win(api, clock)
        log = [[move, 1000 * index] for index, move in enumerate(OFFLINE_WIN)]
        upload = {"id": "0" * 16, "number": OFFLINE_NUMBER, "log": log, "age_ms": 61 * MINUTE}
        offline, held = api.post("offline-games/", upload).json(), trophies(api)
        assert held["first_win"]["earned_at"] == "2026-06-10T11:00:00Z"
        assert held["clean_win"]["game"] == offline["id"]
        assert held["wins_10"]["progress"] == statistics_of(api.player).won == 1

    def test_a_position_taken_over_earns_nothing(self, api, clock):
        lost = api.play(api.new_game(deck=EASY), *EASY_WIN[:20], "R")
        api.play(api.new_game(again=lost["id"], from_seq=20), *EASY_WIN[20:])
        assert earned(api) == {}
        again = api.play(api.new_game(again=lost["id"]), EASY_WIN[0])
        clock.shift(timedelta(seconds=1))
        api.play(again, *EASY_WIN[1:])
        assert earned(api) == {"first_win": again["id"], "comeback": again["id"]}

    @pytest.mark.usefixtures("easy_deals")
    def test_a_race_is_won_at_once_and_by_the_first_alone(self, new_api, clock):
        ann, bob, cat = new_api(), new_api(), new_api()
        _, anns, bobs, cats = running(clock, ann, bob, cat)
        ann.play(anns, *EASY_WIN)
        clock.shift(timedelta(seconds=1))
        bob.play(bobs, *EASY_WIN)
        for _ in ("running", "finished"):
            assert [earned(each).get("race_win") for each in (ann, bob)] == [anns["id"], None]
            cat.move(cats, 1, "R")

    def test_the_page_links_each_trophy_to_its_game(self, clock):
        api = Api(create_guest())
        assert Api().client.get("/trophies/").text.count('"trophy to-earn"') == len(TROPHIES)
        game = win(api, clock)
        page = api.client.get("/trophies/").text
        assert page.count(f'/replays/{game["id"]}/">Earned on') == len(earned(api)) > 0
        assert ">10 Jun 2026<" in page
        assert "52 of 25,000" in page
