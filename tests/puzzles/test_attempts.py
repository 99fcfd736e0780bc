"""What the API shows of a puzzle, and what an attempt at one counts for."""

import re
from datetime import timedelta

import pytest

from accounts.services import create_guest
from games.engine import UNSEEN
from games.models import Puzzler, PuzzleRating, PuzzleResult, WithdrawnPuzzle
from games.play.services.guests import remember_guest
from games.puzzles import api as routes
from games.puzzles.schemas import MOST_MOVES
from tests.client import Api, refusal, together
from tests.puzzles.samples import ENDING, TURN
from tests.puzzles.solving import RIGHT, WRONG, attempt, deal, ok, results

pytestmark = pytest.mark.usefixtures("few_puzzles")


def test_a_puzzle_is_public(few_puzzles):
    few_puzzles[ENDING.id] = ENDING
    shown = ok(Api().get(f"puzzles/{ENDING.id}/"))
    board = shown.pop("board")
    assert shown == {
        "id": ENDING.id,
        "goal": "win",
        "card_moves": None,
        "rating": ENDING.first_rating,
        "rules": {"draw": 1, "scoring": "standard", "max_recycles": 0},
        "rated": False,
    }
    assert board.pop("tableau")[0] == {"down": 0, "up": list(ENDING.board.tableau[0].up)}
    assert board == {
        "stock": list(ENDING.board.stock),
        "waste": list(ENDING.board.waste),
        "foundations": dict(zip("CDHS", ENDING.board.foundations, strict=True)),
    }
    assert refusal(Api().get("puzzles/none/")) == (404, "not_found")


def test_nothing_gives_away_a_solution_or_a_card_that_is_not_shown(api, clock):
    board = TURN.board
    shown = {*board.stock, *board.waste, *(card for _, up in board.tableau for card in up)}
    after = api.post("puzzles/p0/attempts/", {"moves": WRONG})
    clock.shift(timedelta(days=1))
    before = [api.post(f"puzzles/{way}/") for way in ("next", "streak", "retry")]
    before += [api.get(f"puzzles/{name}/") for name in ("daily", "p1")]
    for response in before:
        assert set(re.findall(r"\b[2-9TJQKA][CDHS]\b", response.text)) == shown
        assert not re.search(r">|solution|steps|theme", response.text)
    assert set(re.findall(r"\b[2-9TJQKA][CDHS]\b", after.text)) <= shown
    assert [each for each in (*before, after) if UNSEEN in each.text] == []


def test_only_a_first_attempt_at_a_dealt_puzzle_is_rated(api):
    puzzle = deal(api)
    first, again = attempt(api, puzzle), attempt(api, puzzle, WRONG)
    assert puzzle["rated"]
    assert (first["solved"], first["rated"], first["provisional"]) == (True, True, True)
    assert first["rating"] == 1000 + first["change"] > 1000
    assert first["solution"] == [move for step in first["steps"] for move in step["moves"]] == RIGHT
    assert len(first["themes"]) == 1
    for unrated in (again, attempt(api, "p29")):
        assert (unrated["rated"], unrated["rating"], unrated["change"]) == (
            False,
            first["rating"],
            0,
        )
    gave_up = attempt(api, deal(api), [])
    assert not gave_up["solved"]
    assert gave_up["rating"] == first["rating"] + gave_up["change"] < first["rating"]

    summary = results(api)
    assert (summary["rated_attempts"], summary["attempted"], summary["solved"]) == (2, 3, 2)
    assert summary["history"] == [first["rating"], summary["rating"]]
    assert [each["change"] for each in summary["recent"]] == [gave_up["change"], 0, first["change"]]
    assert [each["solved"] for each in summary["recent"]] == [False, True, True]
    assert again["due_at"] is None


def test_results_by_theme_are_of_first_attempts(api):
    for puzzle, moves in (("p0", RIGHT), ("p3", WRONG), ("p3", RIGHT), ("p1", RIGHT)):
        attempt(api, puzzle, moves)
    assert [each for each in results(api)["themes"] if each["attempts"]] == [
        {"theme": "wrong_king", "name": "Wrong King", "attempts": 2, "solved": 1},
        {"theme": "split_run", "name": "Split a run", "attempts": 1, "solved": 1},
    ]
    assert PuzzleResult.objects.count() == 3


def test_the_reasons_are_in_the_callers_language(api):
    english = attempt(api, "p0")["steps"]
    api.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    for own, translated in zip(english, attempt(api, "p0")["steps"], strict=True):
        assert own["reason"] != translated["reason"]


def test_a_refused_attempt_costs_nothing(api):
    puzzle = deal(api)
    for body, expected in (
        ({"moves": ["KS>F"]}, (422, "illegal_move")),
        ({"moves": ["D", "U"]}, (422, "illegal_move")),
        ({"moves": ["A"]}, (422, "illegal_move")),
        ({"moves": ["what"]}, (400, "malformed")),
        ({"moves": ["D"] * (MOST_MOVES + 1)}, (400, "malformed")),
        ({"moves": [], "key": "\0"}, (400, "malformed")),
        ({}, (400, "malformed")),
        ({"moves": [], "player": create_guest().pk}, (403, "forbidden")),
    ):
        assert refusal(api.post(f"puzzles/{puzzle['id']}/attempts/", body)) == expected
    remember_guest(10**6, api.player)
    assert attempt(api, puzzle, player=10**6)["rated"]


def test_a_repeat_with_the_same_key_is_told_the_same(api):
    for way, moves in (("next", RIGHT), ("streak", RIGHT), ("streak", WRONG)):
        puzzle = deal(api, way)
        assert attempt(api, puzzle, moves, key="k") == attempt(api, puzzle, moves, key="k")
    assert list(PuzzleResult.objects.values_list("attempts", flat=True)) == [1, 1, 1]


def test_two_attempts_at_once_rate_once(api):
    puzzle, other = deal(api), Api(api.player, api.token)
    answers = together(lambda: attempt(api, puzzle), lambda: attempt(other, puzzle))
    assert sorted(each["rated"] for each in answers) == [False, True]
    assert Puzzler.objects.get().attempts == 1


@pytest.mark.parametrize("who", ["account", "guest", "program", "unlisted"])
def test_only_a_trusted_player_moves_a_puzzles_rating(who, account, new_api):
    api = Api(create_guest()) if who == "guest" else account("ann")
    api = new_api(api.player) if who == "program" else api
    Puzzler.objects.create(
        player=api.player, rating=1000, sigma=60, attempts=99, is_unlisted=who == "unlisted"
    )
    puzzle = deal(api)
    now = attempt(api, puzzle, WRONG)["puzzle_rating"]
    assert ok(api.get(f"puzzles/{puzzle['id']}/"))["rating"] == now
    assert (now > puzzle["rating"]) == PuzzleRating.objects.exists() == (who == "account")
    assert Puzzler.objects.get().via_api == (who == "program")


def test_a_failed_puzzle_comes_back_a_day_later_until_it_is_solved_then(api, clock):
    def due_after(**time):
        clock.shift(timedelta(**time))
        return results(api)["retries_due"]

    assert attempt(api, "p1", WRONG)["due_at"] == "2026-06-11T12:00:00Z"
    assert attempt(api, "p1")["due_at"] == results(api)["next_retry_at"] == "2026-06-11T12:00:00Z"
    assert refusal(api.post("puzzles/retry/")) == (404, "not_found")
    assert due_after(hours=1) == 0
    for puzzle in ("p2", "p3"):
        attempt(api, puzzle, WRONG)
    WithdrawnPuzzle.objects.create(puzzle="p3")
    assert [due_after(hours=23), due_after(hours=1)] == [1, 2]
    for expected, moves in ((("p1", 2), RIGHT), (("p2", 1), WRONG)):
        puzzle = deal(api, "retry")
        assert (puzzle["id"], puzzle["left"]) == expected
        assert not attempt(api, puzzle, moves)["rated"]
    assert [due_after(hours=23), due_after(hours=1)] == [0, 1]
    assert PuzzleResult.objects.exclude(solved_at=None).get().puzzle == "p1"
    assert attempt(api, "p1", WRONG)["due_at"] is None  # as from another device's outbox, late


def test_attempts_and_deals_are_limited(api, settings, monkeypatch):
    settings.RATE_LIMITS = True
    for name in ("puzzle_deals", "puzzle_attempts"):
        monkeypatch.setattr(routes, name, getattr(routes, name)._replace(most=1))
    attempt(api, deal(api))
    for route in ("next", "streak", "retry", "p0/attempts"):
        assert refusal(api.post(f"puzzles/{route}/", {"moves": []})) == (429, "throttled")
