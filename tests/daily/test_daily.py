import re
from datetime import date, timedelta

import pytest

from games.common.solver_pool import pool
from games.daily.services import dailies
from games.engine import Rules, State, commitment, format_deck, parse_deck, parse_move, shuffled
from games.models import Daily, Game
from games.play.services.endings import end_timed_games
from games.solver.blind import win_share
from tests.client import Api, refusal, together
from tests.decks import EASY, EASY_WIN


@pytest.mark.parametrize("draw", [1, 3])
def test_a_daily_is_seeded_proved_and_fair(transactional_db, solver, draw):
    past = Api().get("daily/2026-01-01/", draw=draw).json()
    deck = parse_deck(past["deck"])
    assert format_deck(shuffled(past["seed"])) == past["deck"]
    assert commitment(past["salt"], deck) == past["commitment"]
    line = map(parse_move, Daily.objects.get().line.split())
    assert State.start(deck, Rules(draw)).play_all(line).status == "won"
    assert win_share(deck, Rules(draw)) > 0


def test_two_first_askers_get_one_deal_and_a_new_key_changes_none(
    transactional_db, solver, settings
):
    day = date(2026, 2, 3)
    first, second = together(*[lambda: dailies.daily_for(day, 1)] * 2)
    settings.DAILY_SECRET = "another"
    assert first.commitment == second.commitment == dailies.daily_for(day, 1).commitment
    first.delete()
    assert dailies.daily_for(day, 1).deck != first.deck


@pytest.mark.parametrize("day", ["2026-06-11", "2025-12-31", "2026-02-30", "tomorrow"])
def test_days_without_a_daily_are_not_found(clock, api, day):
    assert refusal(api.get(f"daily/{day}/")) == (404, "not_found")
    assert refusal(api.post(f"daily/{day}/games/")) == (404, "not_found")
    assert refusal(api.get(f"leaderboards/daily/{day}/")) == (404, "not_found")
    assert api.client.get(f"/daily/{day}/").status_code == 404


def test_only_the_first_attempt_on_the_day_is_ranked(clock, api):
    first = api.post("daily/today/games/", {"draw": 1})
    resumed = api.post("daily/2026-06-10/games/", {"draw": 1})
    assert (first.status_code, resumed.status_code, first.json()) == (201, 200, resumed.json())
    assert (first.json()["kind"], first.json()["ranked"]) == ("daily", True)
    assert first.json()["commitment"] == api.get("daily/today/").json()["commitment"]
    api.play(first.json(), "R")
    assert not api.start_daily()["ranked"]
    assert not api.start_daily("2026-06-09")["ranked"]
    assert api.start_daily(draw=3)["ranked"]


def test_simultaneous_starts_make_one_attempt(clock, account):
    player = account("ann").player
    tabs = [Api(player) for _ in range(4)]
    answers = together(*(lambda tab=tab: tab.post("daily/today/games/") for tab in tabs))
    assert sorted(answer.status_code for answer in answers) == [200, 200, 200, 201]
    assert {answer.json()["id"] for answer in answers} == {Game.objects.get().public_id}


def test_a_ranked_attempt_is_timed_from_first_sight_and_charges_for_peeks(clock, api):
    game = api.start_daily()
    clock.shift(timedelta(minutes=5))
    game = api.play(game, "D", "U")
    assert (game["ms"], game["score"], game["ranked"]) == (300_000, -15, True)
    api.play(game, "R")
    assert api.play(api.start_daily(), "D", "U")["score"] == 0


def test_an_unattended_attempt_runs_out_and_keeps_its_progress(clock, account):
    ann = account("ann")
    game = ann.play(ann.start_daily(), "AC>F")
    clock.shift(timedelta(minutes=59, seconds=59))
    end_timed_games()
    assert ann.board() == []
    clock.shift(timedelta(hours=3))
    end_timed_games()
    assert ann.board("daily/today", "won", "home", "ms") == [(1, "ann", False, 1, 3_600_000)]
    assert ann.get(f"games/{game['id']}/replay/").json()["moves"][-1]["move"] == "X"


def test_a_move_at_the_deadline_is_too_late(clock, api):
    game = api.play(api.start_daily(), *EASY_WIN[:3])
    clock.shift(timedelta(minutes=60))
    assert refusal(api.move(game, game["seq"] + 1, EASY_WIN[3])) == (422, "illegal_move")
    assert api.game(game)["status"] == "lost"


def test_an_attempt_begun_at_2359_belongs_to_that_day(clock, account):
    ann, bob = account("ann"), account("bob")
    clock.move_to("2026-06-10 23:59:59Z", tick=False)
    game = ann.start_daily()
    clock.shift(timedelta(seconds=1))
    assert ann.get("daily/today/").json()["date"] == "2026-06-11"
    assert ann.start_daily("2026-06-10")["id"] == game["id"]
    assert not bob.start_daily("2026-06-10")["ranked"]
    clock.shift(timedelta(minutes=30))
    ann.play(game, *EASY_WIN)
    assert (ann.board("daily/2026-06-10"), ann.board()) == ([(1, "ann")], [])
    assert ann.board("streaks", "streak") == [(1, "ann", 1)]


@pytest.mark.parametrize("now", ["2026-06-10 12:01Z", "2026-06-11 00:59:59Z"])
def test_there_is_no_way_to_the_cards_before_0100(clock, account, new_api, now, monkeypatch):
    monkeypatch.setattr(pool, "run", None)  # nothing may even reach the solver
    ann, rival = account("ann"), account("rival")
    ended = ann.play(ann.start_daily(), "D", "R")
    winner = rival.win_daily()
    clock.move_to(now, tick=False)
    practice = ann.start_daily("2026-06-10")
    seen = {"AC", "2C", "4C", "7C", "JC", "3D", "9D", "5H"}

    for game in (ended, practice):
        assert refusal(ann.get(f"games/{game['id']}/review/")) == (403, "forbidden")
        for extra in ({}, {"replaces": game["id"]}, {"from_seq": 0}, {"draw": 3}):
            assert refusal(ann.post("games/", {"again": game["id"], **extra})) == (403, "forbidden")
    assert refusal(ann.post(f"games/{practice['id']}/hint/")) == (403, "forbidden")
    for stranger in (ann, new_api(), Api()):
        for route in ("replay", "review"):
            assert stranger.get(f"games/{winner['id']}/{route}/").status_code == 404
        assert stranger.client.get(f"/replays/{winner['id']}/").status_code == 404
    assert refusal(ann.post("games/", {"again": winner["id"]})) == (404, "not_found")

    routes = ["daily/2026-06-10/", "leaderboards/daily/2026-06-10/", "games/", "players/rival/"]
    paths = [f"/api/v1/{route}" for route in (*routes, f"games/{ended['id']}/replay/")]
    paths += ["/", "/daily/2026-06-10/", "/leaderboards/daily/2026-06-10/", "/players/rival/"]
    paths += [f"/replays/{ended['id']}/", f"/games/{practice['id']}/", "/accounts/download/"]
    for path in paths:
        response = ann.client.get(path)
        examples = r'(?s)placeholder=".*?"|<dialog id="sheet-guide".*?</dialog>'
        text = re.sub(examples, "", b"".join(response).decode())
        assert response.status_code == 200
        assert set(re.findall(r'[" ]([A2-9TJQK][CDHS])(?=[" >\\])', text)) <= seen, path
        assert not re.search("5eed5eed|5a175a17", text), path


def test_at_0100_the_cards_are_public(clock, account, solver):
    ann = account("ann")
    ended = ann.play(ann.start_daily(), "D", "R")
    practice = ann.start_daily()
    clock.move_to("2026-06-11 01:00Z", tick=False)
    assert Api().get("daily/2026-06-10/").json()["deck"] == EASY
    assert Api().get(f"games/{ended['id']}/replay/").json()["deck"] == EASY
    assert Api().get(f"games/{ended['id']}/review/").json()["verdict"] == "winnable"
    assert ann.post(f"games/{practice['id']}/hint/").json()["verdict"] == "winnable"
