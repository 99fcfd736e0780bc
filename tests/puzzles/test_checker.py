"""The independent checker passes the shipped puzzles, and catches spoilt ones."""

from collections import deque
from dataclasses import replace

import pytest

from games.engine import Action, CardMove, Column, legal_steps, parse_move, step
from games.engine.finish import can_finish
from games.puzzles.rules.catalogue import catalogue
from games.puzzles.rules.puzzle import Goal, Puzzle
from scripts.check_puzzles.checks import faults_of
from scripts.check_puzzles.search import fewest_card_moves
from tests.puzzles.samples import ENDING, TURN


def solved_by(puzzle: Puzzle, line: str) -> Puzzle:
    return replace(puzzle, solution=tuple(map(parse_move, line.split())))


def on_board(puzzle: Puzzle, **fields) -> Puzzle:
    return replace(puzzle, board=puzzle.board._replace(**fields))


def with_column(puzzle: Puzzle, place: int, **fields) -> Puzzle:
    columns = list(puzzle.board.tableau)
    columns[place] = columns[place]._replace(**fields)
    return on_board(puzzle, tableau=tuple(columns))


def sample_of(size: int, longest: int) -> list[Puzzle]:
    """Of each goal, spread evenly over the catalogue."""
    short = [
        each
        for each in catalogue().values()
        if sum(isinstance(move, CardMove) for move in each.solution) <= longest
    ]
    by_goal = ([each for each in short if each.goal is goal] for goal in Goal)
    return [each for group in by_goal for each in group[:: len(group) // size + 1]]


# With 7H drawn last, auto-complete needs no help.
FINISHED = on_board(ENDING, waste=("4H",), stock=("5H", "6H", "7H"))
# With 7C in the stock, 8C is still there when 7H comes up.
EASY = on_board(ENDING, stock=("5H", "6H", "7C"), foundations=(6, 7, 3, 7))
SPOILT = {
    "there twice": on_board(TURN, waste=("4S",)),
    "It has 51 cards": on_board(TURN, stock=TURN.board.stock[:-1]),
    "not a Klondike table": on_board(TURN, tableau=(*TURN.board.tableau, Column())),
    "names a face-down card": with_column(TURN, 1, down=("AC",)),
    "No game leaves column 1": on_board(TURN, tableau=TURN.board.tableau[::-1]),
    "is not a run": with_column(on_board(TURN, stock=TURN.board.stock[:-1]), 0, up=("4S", "TD")),
    "goal does not fit": replace(TURN, goal=Goal.WIN),
    "no solution": solved_by(TURN, ""),
    "illegal move": solved_by(TURN, "D 3D>1 2C>1"),
    "does not reach": solved_by(TURN, "D D 3D>1"),
    "does not reach the goal": solved_by(ENDING, "D A"),
    "goes on after": solved_by(TURN, "D D 3D>1 2C>1 D"),
    "3 card moves, and 2 will do": solved_by(TURN, "D AD>F D 3D>1 2C>1"),
    "2 card moves, and 1 will do": solved_by(ENDING, "7H>2 4H>F A"),
    "1 card moves, and 0 will do": solved_by(FINISHED, "4H>F A"),
    "The obvious play wins": solved_by(EASY, "7H>3 A"),
}


@pytest.mark.parametrize("fault", SPOILT)
def test_a_spoilt_puzzle_is_caught(fault):
    assert fault in faults_of(SPOILT[fault])[0]


def test_a_few_shipped_puzzles():
    assert [fault for each in (TURN, ENDING, *sample_of(4, 4)) for fault in faults_of(each)] == []


@pytest.mark.slow
def test_a_sample_of_the_shipped_puzzles():
    assert {each.id: faults for each in sample_of(100, 9) if (faults := faults_of(each))} == {}


def plain_search(puzzle: Puzzle) -> int:
    """The fewest card moves, with no shortcut: every legal step is tried from every board."""
    rules, waiting, seen = puzzle.rules, deque([(0, puzzle.board)]), set()
    while True:
        cost, board = waiting.popleft()
        if board.face_down < puzzle.board.face_down or can_finish(board, rules):
            return cost
        if rules.max_recycles is None:
            board = board._replace(recycles=0)
        if board not in seen:
            seen.add(board)
            for move in legal_steps(board, rules):
                after = step(board, move, rules).board
                if move is Action.DRAW:
                    waiting.appendleft((cost, after))
                else:
                    waiting.append((cost + 1, after))


@pytest.mark.slow
def test_the_shortcuts_of_the_search_lose_no_line():
    for each in sample_of(12, 4):
        assert fewest_card_moves(each, 4) == plain_search(each), each.id
