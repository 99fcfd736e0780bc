import doctest

import pytest
from hypothesis import given, settings

from games import engine
from games.engine import CARDS, Action, CardMove, IllegalMoveError, legal_steps, step
from games.engine.cards import card_of
from tests.engine.boards import seeds, starts, wander
from tests.reference import GAMES, accepted_moves, start_of

EVERY_STEP = [Action.DRAW, *(CardMove(card, to) for card in CARDS for to in (None, *range(7)))]
FEW = settings(max_examples=25)  # a slow test runs these properties on more


@FEW
@given(starts, seeds)
def test_there_are_always_52_distinct_cards(start, seed):
    for _, _, state in wander(start, seed):
        board = state.board
        cards = [*board.stock, *board.waste]
        cards += [card for down, up in board.tableau for card in down + up]
        for suit, height in enumerate(board.foundations):
            cards += [card_of(rank + 1, suit) for rank in range(height)]
        assert sorted(cards) == sorted(CARDS)


@FEW
@given(starts, seeds)
def test_undo_is_an_exact_inverse_all_the_way_back(start, seed):
    history = list(wander(start, seed, undos=0))
    state = history[-1][2]
    for before, move, _ in reversed(history):
        if move is Action.UNDO:  # it had run out of other moves
            return
        state = state.play(Action.UNDO)
        assert (state.board, state.score) == (before.board, before.score)
    with pytest.raises(IllegalMoveError, match="nothing to undo"):
        state.play(Action.UNDO)


@FEW
@given(starts, seeds)
def test_draw_undo_draw_shows_the_same_cards(start, seed):
    for _, move, state in wander(start, seed):
        if move is Action.DRAW:
            assert state.play(Action.UNDO).play(Action.DRAW).board == state.board


@pytest.mark.slow
@FEW
@given(starts, seeds)
def test_no_loop_gains_points(start, seed):
    scores = {}
    for _, _, state in wander(start, seed, length=400, undos=0):
        cards = state.board._replace(recycles=0)
        if state.undo and state.undo.seq == state.seq:
            assert state.score <= scores.get(cards, state.score)
            scores[cards] = state.score
        else:
            scores.clear()  # an undo gives back what recycles cost


@pytest.mark.full
@pytest.mark.parametrize(
    "test",
    [
        test_there_are_always_52_distinct_cards,
        test_undo_is_an_exact_inverse_all_the_way_back,
        test_draw_undo_draw_shows_the_same_cards,
        test_no_loop_gains_points,
    ],
)
def test_a_property_holds_on_100_games(test):
    settings(max_examples=100)(given(starts, seeds)(test.hypothesis.inner_test))()


@pytest.mark.slow
@settings(max_examples=15)
@given(starts, seeds)
def test_legal_steps_lists_just_what_the_rules_accept(start, seed):
    def accepts(state, move):
        try:
            return bool(step(state.board, move, state.rules))
        except IllegalMoveError:
            return False

    for _, _, state in wander(start, seed, length=60):
        accepted = {move for move in EVERY_STEP if accepts(state, move)}
        assert set(legal_steps(state.board, state.rules)) == accepted


@settings(max_examples=15)
@given(starts, seeds)
def test_a_refusal_is_the_same_wherever_an_unseen_card_lies(start, seed):
    for _, _, state in wander(start, seed, length=30):
        for card in set(CARDS) - state.seen:
            for to in (None, 0):
                with pytest.raises(
                    IllegalMoveError, match=r"^\w+. is not a card that you can move"
                ):
                    state.play(CardMove(card, to))


def test_no_position_on_the_way_to_a_win_is_stuck():
    for game in (game for game in GAMES if game["end"]["status"] == "won"):
        undo = start_of(game).play_all(map(engine.parse_move, accepted_moves(game))).undo
        start = start_of(game)
        while undo:
            assert not engine.State(start.rules, undo.board, 0, frozenset(CARDS)).stuck
            undo = undo.earlier


def test_the_example_in_the_package_runs():
    assert doctest.testmod(engine) == (0, 2)
