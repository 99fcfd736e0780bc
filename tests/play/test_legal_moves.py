from datetime import timedelta

import pytest

from games.engine import Action, IllegalMoveError, Rules, Scoring, State, numbered, parse_move
from games.play.rules.packing import MOVES
from tests.decks import EASY, EASY_WIN
from tests.engine.boards import wander


def legal(api, game):
    return api.get(f"games/{game['id']}/moves/").json()


def accepts(state, move):
    try:
        state.play(parse_move(move))
    except IllegalMoveError:
        return False
    return True


@pytest.mark.parametrize(("draw", "scoring"), [(1, "standard"), (3, "vegas")])
def test_they_are_just_those_that_the_rules_accept(api, draw, scoring):
    game = api.new_game(number=draw, draw=draw, scoring=scoring, max_recycles=1)
    start = State.start(numbered(draw), Rules(draw, Scoring(scoring), 1))
    for _, move, state in wander(start, draw, length=30):
        found = legal(api, game := api.play(game, move))
        accepted = {move for move in MOVES if move not in "RX" and accepts(state, move)}
        assert sorted(found["moves"]) == sorted(accepted - {Action.UNDO})
        assert (found["seq"], found["can_undo"]) == (state.seq, Action.UNDO in accepted)


def test_auto_complete_is_listed_only_once_the_stock_has_been_seen(api):
    game = api.play(api.new_game(deck=EASY, draw=3), *EASY_WIN[:-1])
    assert game["can_finish"]
    assert "A" not in legal(api, game)["moves"]
    game = api.play(game, *"D" * 8)
    assert "A" in legal(api, game)["moves"]
    assert legal(api, api.play(game, "A")) == {"seq": 36, "moves": [], "can_undo": False}


def test_they_keep_to_the_kind_of_game_and_its_clock(api, clock):
    game = api.play(api.start_ladder(), "AC>F")
    assert legal(api, game)["can_undo"]
    game = api.play(game, "D")
    assert not legal(api, game)["can_undo"]
    assert "D" in legal(api, game)["moves"]
    clock.shift(timedelta(minutes=30))
    assert legal(api, game)["moves"] == []
