from collections import Counter
from pathlib import Path

import pytest

from games.engine import CARDS, Sight, State
from games.puzzles.rules.attempts import solves
from games.puzzles.rules.catalogue import catalogue, read_puzzle
from games.puzzles.rules.puzzle import Goal
from games.puzzles.rules.solution import explained
from games.puzzles.rules.themes import PuzzleTheme
from games.solver.coach.judging.themes import Theme
from scripts.check_puzzles.checks import faults_of
from scripts.make_puzzles.positions import Position
from scripts.make_puzzles.search import shortest
from scripts.make_puzzles.selection import chosen
from scripts.make_puzzles.worth import ending, turn_puzzle
from tests.puzzles.samples import TURN
from tests.solver.claims import Case, check_sentences

# Each has a comment that names its trap.
LINES = (Path(__file__).parent.parent / "data/puzzle_themes.txt").read_text("utf-8").splitlines()
EXAMPLES = [read_puzzle(line) for line in LINES if not line.startswith("#")]


def made_from(board, rules):
    if not board.face_down:
        return ending(board, rules)
    return turn_puzzle(board, rules, shortest(Position.of(board, rules), Position.has_turned))


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: "+".join(example.themes))
def test_a_position_gets_its_id_solution_and_themes(example):
    made = made_from(example.board, example.rules)
    assert (made.id, made.solution, made.themes) == (example.id, example.solution, example.themes)


def test_each_theme_has_an_example():
    assert {theme for example in EXAMPLES for theme in example.themes} == set(PuzzleTheme)


def test_a_position_whose_obvious_move_works_is_no_puzzle():
    board = TURN.board._replace(stock=("8H", "7C", "3D"))
    assert shortest(Position.of(board, TURN.rules), Position.has_turned).length == 2
    assert made_from(board, TURN.rules) is None


def test_a_position_with_two_answers_is_no_puzzle():
    example = next(each for each in EXAMPLES if each.themes == (PuzzleTheme.WRONG_KING,))
    board = example.board._replace(stock=("KS",))
    assert shortest(Position.of(board, example.rules), Position.has_turned).length == 2
    assert made_from(board, example.rules) is None


@pytest.mark.parametrize(
    "line",
    [
        "waste | win | 3 | 0 | 11 9 10 7 | 0, 0, 0 KC QD JS TD, 0, 0 KH QC, 0, 0 | "
        "| 8S JD KS KD TS QH QS JH 9S | D KS>1 JD>5 8S>F D QH>1 TS>5 A | ending | 0",
        "fetch | turn | 1 | any | 3 0 4 2 | 0 QD JC TH 9S 8D, 0 KS QH JS, 2 JD TS 9D 8C 7D, 1 4S, "
        "3 JH, 0 TD, 0 7S 6H 5S 4D 3S 2D | AD | 6S 5H | D 6S>3 D 5H>3 4S>3 | home_too_soon | 0",
    ],
    ids=["an ending won by playing each stock card", "a row of stock cards in draw 1"],
)
def test_a_dull_kind_is_no_puzzle(line):
    dull = read_puzzle(line)
    assert solves(dull, dull.solution)
    assert made_from(dull.board, dull.rules) is None


def test_the_catalogue_is_large_and_has_enough_of_every_theme():
    counts = Counter(theme for puzzle in catalogue().values() for theme in puzzle.themes)
    assert len(catalogue()) >= 3642  # stored attempts name puzzles, so none may be removed
    assert min(counts[theme] for theme in PuzzleTheme) >= 200
    assert set(Theme) - set(counts) == {Theme.OTHER}


@pytest.mark.parametrize("stride", [200, pytest.param(1, marks=pytest.mark.slow)])
def test_every_sentence_of_a_solution_is_true(stride):
    for puzzle in list(catalogue().values())[::stride]:
        board = Sight(puzzle.rules, puzzle.board, 0, False, 0).filled()
        state, rest = State(puzzle.rules, board, 0, frozenset(CARDS)), puzzle.solution
        for moves, reason in explained(puzzle):
            *draws, _ = moves
            assert check_sentences(Case(state.play_all(draws), rest[len(draws) :]), reason.words())
            state, rest = state.play_all(moves), rest[len(moves) :]
        assert not rest


@pytest.mark.slow
def test_new_puzzles_pass_the_independent_check():
    from scripts.make_puzzles.candidates import puzzles_from  # it loads the compiled coach

    made = chosen(stage for number in range(100_000, 100_060, 4) for stage in puzzles_from(number))
    assert {puzzle.goal for puzzle in made} == set(Goal)
    assert [faults_of(puzzle) for puzzle in made] == [[]] * len(made)
