import gc
import pickle

import pytest

from games.engine import Action, Rules, Sight, State, numbered
from games.models import Game
from games.play.queries import states
from games.play.queries.states import Snapshot
from games.play.rules.history import compact
from tests.engine.boards import wander


def history(state):
    return [(each.board, each.points, each.move, each.seq, each.is_peek) for each in state.undos]


def drawn(count):
    return compact(State.start(numbered(1), Rules()).play_all([Action.DRAW] * count))


@pytest.mark.parametrize("seed", range(1, 13))
def test_a_compact_state_plays_and_undoes_as_the_engines_does(seed):
    state = packed = State.start(numbered(seed), Rules(draw=1 + 2 * (seed % 2)))
    for _, move, state in wander(packed, seed, length=250):
        packed = compact(packed.play(move)) if state.seq % 3 else packed.play(move)
        assert packed == state
    for each in packed, pickle.loads(pickle.dumps(compact(state))):
        assert history(each) == history(state)
        assert Sight.of(each) == Sight.of(state)


def tracked_objects(state):
    found, waiting = {}, [state]
    while waiting:
        each = waiting.pop()
        if gc.is_tracked(each) and not isinstance(each, type | str) and id(each) not in found:
            found[id(each)] = each
            waiting += gc.get_referents(each)
    return len(found)


def test_a_cached_game_costs_the_collector_little_whatever_its_length():
    state = State.start(numbered(1), Rules()).play_all([Action.DRAW] * 2000)
    states.remember(Snapshot(Game(id=1), state))
    [cached] = states.remembered([1])
    assert tracked_objects(cached.state) < 40


def test_long_games_do_not_push_short_ones_out_of_the_cache(monkeypatch):
    monkeypatch.setattr(states, "_CACHED_BYTES", 60_000)
    short, long = drawn(10), drawn(1000)
    for pk, state in enumerate([short] * 3 + [long] * 10):
        states.remember(Snapshot(Game(id=pk), state))
    states.trim_cache()
    assert [game.pk for game, _ in states.remembered(range(13))] == [0, 1, 2, 11, 12]
    monkeypatch.setattr(states, "_CACHE_SECONDS", 0)
    states.trim_cache()
    assert not states.remembered(range(13))
