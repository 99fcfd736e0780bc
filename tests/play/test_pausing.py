from datetime import timedelta

import pytest

from games.common.errors import ForbiddenError
from games.models import Game
from games.play.queries.audit import differences
from games.play.services.endings import end_idle_games
from games.play.services.pausing import set_paused


def pause(paused=True):
    set_paused(Game.objects.get().pk, paused=paused)


def test_paused_time_is_not_counted_and_the_game_still_verifies(api, clock):
    game = api.play(api.new_game(), "D")
    clock.shift(5)
    pause()
    clock.shift(40)
    pause()
    assert (api.game(game)["ms"], api.game(game)["clock_at"]) == (5000, None)
    assert differences(Game.objects.get()) == []
    pause(False)
    clock.shift(2)
    pause(False)
    assert api.play(game, "R")["ms"] == 7000  # though the writer's cache knew of no pause
    assert differences(Game.objects.get()) == []


def test_a_move_restarts_the_clock_and_nothing_else_starts_it(api, clock):
    game = api.new_game()
    pause(False)
    clock.shift(9)
    game = api.play(game, "D")
    clock.shift(1)
    pause()
    clock.shift(30)
    game = api.play(game, "D")
    clock.shift(3)
    assert api.play(game, "D")["ms"] == 4000


def test_a_paused_game_is_idle_from_its_last_move(api, clock):
    game = api.new_game()
    clock.shift(timedelta(days=20))
    api.play(game, "D")
    pause()
    for days, status in ((29, "playing"), (1, "lost")):
        clock.shift(timedelta(days=days))
        end_idle_games()
        assert api.game(game)["status"] == status


def test_a_ranked_daily_cannot_be_paused(api, clock):
    api.play(api.start_daily(), "D")
    with pytest.raises(ForbiddenError, match="time limit"):
        pause()
