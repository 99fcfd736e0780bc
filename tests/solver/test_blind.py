from dataclasses import replace
from random import Random

import pytest

from games.engine import Action, Column, Rules, Scoring, State, legal_steps, numbered
from games.solver.blind import blind_game, blind_move, grade, win_share
from games.solver.verdicts import Difficulty

DEFAULTS = [Rules(1), Rules(3), Rules(1, Scoring.VEGAS, 0), Rules(3, Scoring.VEGAS, 2)]
pytestmark = pytest.mark.parametrize("rules", DEFAULTS, ids=lambda r: f"{r.scoring} {r.draw}")


def with_unseen_cards_shuffled(state, random):
    board = state.board
    hidden = [*board.stock, *(card for column in board.tableau for card in column.down)]
    unseen = [card for card in hidden if card not in state.seen]
    swaps = dict(zip(unseen, random.sample(unseen, len(unseen)), strict=True))

    def swapped(cards):
        return tuple(swaps.get(card, card) for card in cards)

    tableau = tuple(Column(swapped(down), up) for down, up in board.tableau)
    return replace(state, board=board._replace(tableau=tableau, stock=swapped(board.stock)))


def test_unseen_cards_never_change_its_move(rules):
    random = Random(0)
    for number in range(1, 9):
        state = State.start(numbered(number), rules)
        while (move := blind_move(state, number)) is not None:
            assert blind_move(with_unseen_cards_shuffled(state, random), number) == move
            state = state.play(move)


def test_following_it_from_any_position_comes_to_an_end(rules):
    random = Random(0)
    for number in range(1, 13):
        state = State.start(numbered(number), rules)
        for _ in range(random.randrange(80)):
            moves = [*legal_steps(state.board, rules), *([Action.UNDO] if state.undo else [])]
            state = state.play(random.choice(moves))
        visited = set()
        while (move := blind_move(state)) is not None:
            state = state.play(move)
            assert state.board._replace(recycles=0) not in visited
            visited.add(state.board._replace(recycles=0))


def test_it_plays_a_stock_card_after_every_recycle(rules):
    for number in range(1, 13):
        state, is_owing = State.start(numbered(number), rules), False
        for move in blind_game(numbered(number), rules, seed=1):
            if move is not Action.DRAW:
                is_owing &= move.card not in state.board.waste
            elif not state.board.stock:
                assert not is_owing
                is_owing = True
            state = state.play(move)
        assert not is_owing


@pytest.mark.slow
def test_win_share_counts_the_wins_of_blind_games(rules):
    for deck in map(numbered, range(1, 16)):
        ends = [State.start(deck, rules).play_all(blind_game(deck, rules, s)) for s in range(3)]
        assert win_share(deck, rules, playouts=3) == sum(end.board.is_won for end in ends) / 3


def test_every_grade_is_given(rules):
    assert {grade(numbered(number), rules) for number in range(1, 151)} == set(Difficulty)


def test_it_has_no_move_in_an_ended_game(rules):
    assert blind_move(State.start(numbered(1), rules).play(Action.RESIGN)) is None


def test_any_integer_is_a_seed_and_its_low_63_bits_choose_the_game(rules):
    def games(seed):
        return [blind_game(numbered(number), rules, seed) for number in range(1, 5)]

    assert games(-1) == games(2**63 - 1) != games(2**200 + 5) == games(5)
