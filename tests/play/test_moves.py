from datetime import timedelta

import pytest

from games.models import Game, OpenEntry
from games.play.queries.logs import whole_log_of
from games.play.services import moves
from games.play.services.endings import end_idle_games
from tests.client import Api, refusal
from tests.decks import EASY, EASY_WIN, OPENING


@pytest.mark.parametrize(
    ("seq", "move", "expected"),
    [
        (2, "sideways", (400, "malformed")),
        (2, 7, (400, "malformed")),
        ("2", "D", (400, "malformed")),
        (2**80, "D", (400, "malformed")),
        (2, "JD>F", (422, "illegal_move")),
        (2, "A", (422, "illegal_move")),
        (2, "X", (422, "illegal_move")),
        (0, "D", (409, "out_of_sync")),
        (1, "U", (409, "out_of_sync")),
        (3, "D", (409, "out_of_sync")),
    ],
)
def test_a_refused_move_changes_nothing(api, seq, move, expected):
    game = api.send_each(api.new_game(deck=OPENING), "D")
    assert refusal(api.move(game, seq, move)) == expected
    assert api.game(game) == game
    assert OpenEntry.objects.count() == 1


def test_a_resent_move_is_acknowledged_but_not_applied(api):
    game = api.send_each(api.new_game(deck=OPENING), "AH>F", "D", "R")
    assert api.move(game, 1, "a♥ > f").json() == game
    assert api.move(game, 3, "R").json() == game


def test_a_win_is_stored_with_its_result(api):
    game = api.send_each(api.new_game(deck=EASY), *EASY_WIN)
    stored = Game.objects.get()
    assert (game["status"], game["score"], game["moves"]) == ("won", 745, 52)
    assert (stored.status, stored.score, stored.home) == ("won", 745, 52)
    assert stored.ended_at is not None


def test_a_peek_is_announced_and_then_unranks(api):
    game = api.send_each(api.new_game(), "D")
    assert (game["ranked"], game["next_undo"]) == (True, "peek")
    game = api.send_each(game, "U", "D")
    assert (api.game(game)["ranked"], game["peeks"], game["next_undo"]) == (False, 1, "free")


def test_one_move_by_token_labels_the_game(api):
    browser = Api(api.player)
    game = browser.send_each(api.new_game(), "D")
    assert not game["via_api"]
    assert browser.send_each(api.send_each(game, "D"), "D")["via_api"]


def test_the_clock_starts_at_the_first_move_and_counts_a_minute_at_most(api, time_machine):
    time_machine.move_to("2026-06-01 12:00Z", tick=False)
    game = api.new_game()
    for pause in (500, 2.5, 3600, -30):
        time_machine.shift(timedelta(seconds=pause))
        game = api.send_each(game, "D")
    assert [entry.ms for entry in OpenEntry.objects.order_by("seq")] == [0, 2500, 62_500, 62_500]


def test_a_game_idle_for_30_days_is_lost(api, time_machine):
    time_machine.move_to("2026-06-01 12:00Z", tick=False)
    swept, touched, kept = (api.send_each(api.new_game(), "D") for _ in range(3))
    time_machine.shift(timedelta(days=29))
    api.send_each(kept, "D")
    time_machine.shift(timedelta(days=1))
    assert refusal(api.move(touched, 2, "D")) == (422, "illegal_move")
    end_idle_games()
    assert [api.game(g)["status"] for g in (swept, touched, kept)] == ["lost", "lost", "playing"]
    assert [entry.move for game in Game.objects.all() for entry in whole_log_of(game)].count(
        "X"
    ) == 2


def test_a_full_log_still_takes_a_resignation(api, monkeypatch):
    monkeypatch.setattr(moves, "LONGEST_LOG", 2)
    game = api.send_each(api.new_game(), "D", "D")
    assert refusal(api.move(game, 3, "D")) == (422, "illegal_move")
    assert api.send_each(game, "R")["status"] == "lost"
