import pytest

from games.engine import IllegalMoveError, parse_move
from games.puzzles.rules.attempts import solves
from games.puzzles.rules.catalogue import read_puzzle, write_puzzle
from games.puzzles.rules.solution import explained
from tests.puzzles.samples import ENDING, TURN


def line(text):
    return [parse_move(move) for move in text.split()]


@pytest.mark.parametrize(
    ("puzzle", "moves", "is_solved"),
    [
        (TURN, "D D 3D>1 2C>1", True),
        (TURN, "D " * 11 + "3D>1 2C>1", True),
        (TURN, "D D 3D>1 2C>1 AC>F", True),
        (TURN, "D AD>F D 3D>1 2C>1", False),
        (TURN, "D D 3D>1", False),
        (TURN, "", False),
        (ENDING, "7H>2 A", True),
        (ENDING, "7H>3 4H>F D 5H>F A", True),
        (ENDING, "7H>2", False),
    ],
)
def test_any_line_that_meets_the_goal_solves_a_puzzle(puzzle, moves, is_solved):
    assert solves(puzzle, line(moves)) is is_solved


@pytest.mark.parametrize(
    ("puzzle", "moves"),
    [(TURN, "3D>1"), (TURN, "A"), (TURN, "D U"), (TURN, "R"), (ENDING, "A"), (ENDING, "D D D")],
)
def test_an_illegal_move_is_refused(puzzle, moves):
    with pytest.raises(IllegalMoveError):
        solves(puzzle, line(moves))


@pytest.mark.parametrize("puzzle", [TURN, ENDING])
def test_a_written_puzzle_reads_back(puzzle):
    assert read_puzzle(write_puzzle(puzzle)) == puzzle


def test_a_solution_is_explained_a_card_at_a_time():
    assert [(list(moves), reason.words()) for moves, reason in explained(TURN)] == [
        (line("D D 3D>1"), "Move 3♦ onto 4♠. That makes a place for 2♣."),
        (line("2C>1"), "Move 2♣ onto 3♦. That turns over a card."),
    ]
    assert explained(ENDING)[-1].reason.words() == "Every card can go home from here."
