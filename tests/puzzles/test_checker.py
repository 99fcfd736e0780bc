"""The independent checker passes the shipped puzzles, and catches spoilt ones."""

import json
from collections import deque
from dataclasses import replace

import pytest

from games.engine import Action, CardMove, Column, legal_steps, parse_move, step
from games.engine.finish import can_finish
from games.puzzles.rules.catalogue import catalogue
from games.puzzles.rules.puzzle import Goal, Puzzle
from scripts.check_puzzles.checks import faults_of
from scripts.check_puzzles.responses import face_down_cards_in, response_faults_of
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


def test_a_response_with_a_face_down_card_is_caught(monkeypatch):
    assert face_down_cards_in('["AC", "4S", "K♣, 10♥ and A♥"]', TURN.board) == ["AC", "KC", "TH"]
    monkeypatch.setattr("scripts.check_puzzles.responses.position_view", lambda board: board)
    assert response_faults_of(TURN) == ["A response holds ??."]


def test_a_few_shipped_puzzles():
    for each in (TURN, ENDING, *sample_of(4, 4)):
        assert faults_of(each) + response_faults_of(each) == [], each.id


@pytest.mark.slow
def test_whole_responses_hold_no_face_down_card(api):
    for each in sample_of(10, 9):
        route = f"puzzles/{each.id}/"
        for response in (api.get(route), api.post(f"{route}attempts/", {"moves": []})):
            text = json.dumps(response.json(), ensure_ascii=False)
            assert (response.status_code, face_down_cards_in(text, each.board)) == (200, [])


@pytest.mark.slow
def test_a_sample_of_the_shipped_puzzles():
    for each in sample_of(100, 9):
        assert faults_of(each) + response_faults_of(each) == [], each.id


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
    for each in sample_of(5, 4):
        assert fewest_card_moves(each, 4) == plain_search(each), each.id
