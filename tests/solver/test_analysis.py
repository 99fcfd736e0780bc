from types import SimpleNamespace

import pytest

from games.engine import Action, IllegalMoveError, Rules, State, parse_deck, parse_move
from games.solver.blind import blind_move
from games.solver.coach import advice
from games.solver.coach.findings import Line
from games.solver.coach.judging.analysis import analyse
from games.solver.coach.judging.practice import exercise_at, mark
from games.solver.coach.judging.stretches import shows_a_card
from tests.decks import BLUNDER, BLUNDERED, EASY, EASY_WIN, HOPELESS


def game(deck, moves):
    return State.start(parse_deck(deck), Rules(draw=3)), [parse_move(m) for m in moves]


def analysed(deck, *moves, is_unwinnable=False):
    return analyse(*game(deck, moves), advice, is_unwinnable)


def test_a_blunder_is_named_with_the_better_plan():
    found = analysed(BLUNDER, *BLUNDERED, "R")
    seq, move, plan, _, _, loss, cause, _ = found.mistakes[0]
    assert (seq, str(move), cause.theme, cause.cards) == (9, "JC>7", "wrong_twin", ("JC", "JS"))
    exercise = exercise_at(*game(BLUNDER, BLUNDERED), seq)
    assert shows_a_card(exercise.state, exercise.state.play_all(plan))
    marks = [mark(exercise, list(moves), [], loss, advice) for moves in (plan, [move])]
    assert marks == ["right", "wrong"]
    assert loss > 0.3
    assert found.chances[seq - 1] - found.chances[seq] > 0.3


def test_a_game_played_on_from_a_blunder_until_lost_is_put_down_to_a_mistake():
    start, moves = game(BLUNDER, BLUNDERED)
    while move := blind_move(start.play_all(moves)):
        moves.append(move)
    assert analyse(start, [*moves, Action.RESIGN], advice, False).ending == "mistake"


def test_a_move_that_was_undone_is_no_mistake():
    found = analysed(BLUNDER, *BLUNDERED, "U", "4C>3", "R")
    assert ([each.move for each in found.mistakes], found.ending) == (["R"], "gave_up")


def test_a_win_ends_at_a_chance_of_one():
    found = analyse(
        State.start(parse_deck(EASY), Rules()), [*map(parse_move, EASY_WIN)], advice, False
    )
    assert (found.ending, found.chances[len(EASY_WIN)]) == ("won", 1)


@pytest.mark.parametrize(("is_unwinnable", "ending"), [(True, "unwinnable"), (False, "luck")])
def test_a_loss_with_no_choice_in_it_is_not_the_players_fault(is_unwinnable, ending):
    found = analysed(HOPELESS, *"D" * 8, "R", is_unwinnable=is_unwinnable)
    assert (found.ending, found.mistakes, found.accuracy) == (ending, [], 100)


def test_a_game_with_no_move_has_an_analysis():
    found = analysed(EASY, "X")
    assert (found.accuracy, list(found.chances)) == (100, [0, 1])


def test_resigning_costs_the_chance_that_was_left():
    found = analysed(EASY, "R")
    assert found.chances[0] > 0.5
    assert [(each.move, each.loss) for each in found.mistakes] == [("R", found.chances[0])]


@pytest.mark.parametrize(
    ("moves", "gives_away", "loss", "expected"),
    [
        ("D", 0, 0.4, "go_on"),
        ("4C>3", 0.09, 0.4, "right"),
        ("D D 4C>3", 0, 0.4, "right"),
        ("4C>3", 0.11, 0.4, "wrong"),  # a mistake itself
        ("4C>3", 0.07, 0.12, "wrong"),  # hardly better than the mistake
        ("JC>7", 0, 0.4, "wrong"),
    ],
)
def test_practice_marks_any_answer_by_its_chance(moves, gives_away, loss, expected):
    judge = SimpleNamespace(
        best_line=lambda _: Line((), 0.7), chance_after=lambda *_: 0.7 - gives_away
    )
    exercise = exercise_at(*game(BLUNDER, BLUNDERED), 9)
    assert mark(exercise, [parse_move(m) for m in moves.split()], [], loss, judge) == expected


def test_a_resignation_is_practised_from_the_position_before_it():
    start, log = game(EASY, [*EASY_WIN[:-1], "D", "U", "R"])
    exercise = exercise_at(start, log, len(log))
    assert exercise.state.board == start.play_all(log).board
    assert mark(exercise, [Action.AUTO_COMPLETE], [], 1, advice) == "right"


@pytest.mark.parametrize("moves", ["U", "R", "KS>F", "4C>3 D"])
def test_practice_refuses_what_is_no_answer(moves):
    exercise = exercise_at(*game(BLUNDER, BLUNDERED), 9)
    with pytest.raises(IllegalMoveError):
        mark(exercise, [parse_move(m) for m in moves.split()], [], 0.4, advice)
