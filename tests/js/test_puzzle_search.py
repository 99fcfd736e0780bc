"""The page's verdicts on shipped puzzles, against the engine, the checker and the solver."""

import json
import subprocess
from dataclasses import replace
from math import inf
from pathlib import Path

import msgspec
import pytest

from games.engine import CardMove, parse_move, step
from games.play.schemas.games import rules_view
from games.puzzles.rules.attempts import solves
from games.puzzles.rules.catalogue import catalogue
from games.puzzles.rules.puzzle import Goal
from games.puzzles.schemas import position_view
from games.solver.solve import decide
from games.solver.verdicts import Verdict
from scripts.check_puzzles.search import fewest_card_moves
from tests.backends import need, program
from tests.marks import full, slow


def card_moves(puzzle):
    return [str(move) for move in puzzle.solution if isinstance(move, CardMove)]


def judged(puzzles):
    need(program("node"), "Install Node.js 20 or later to test the browser's modules.")
    sent = [
        {
            "card_moves": puzzle.card_moves,
            "rules": rules_view(puzzle.rules),
            "board": position_view(puzzle.board),
            "card_solution": card_moves(puzzle),
        }
        for puzzle in puzzles
    ]
    command = [program("node"), Path(__file__).with_name("judge-puzzles.js")]
    lines = subprocess.check_output(command, input=msgspec.json.encode(sent)).splitlines()
    return zip(puzzles, map(json.loads, lines), strict=True)


def spread(count, puzzles):
    return puzzles[:: max(1, len(puzzles) // count)]


def can_go_on(puzzle, moves):
    board, moves = puzzle.board, list(map(parse_move, moves))
    for move in moves:
        board = step(board, move, puzzle.rules).board
    if puzzle.goal is Goal.WIN:
        verdict = decide(board, puzzle.rules, seconds=inf)
        return {Verdict.WINNABLE: True, Verdict.UNWINNABLE: False}[verdict]
    if board.face_down < puzzle.board.face_down:
        return True
    made = sum(isinstance(move, CardMove) for move in moves)
    left = puzzle.card_moves - made
    return fewest_card_moves(replace(puzzle, board=board), left) is not None


@pytest.mark.parametrize("count", [slow(40), full(100_000)])
def test_the_page_accepts_each_solution_and_finds_one_that_the_server_accepts(count):
    puzzles = list(catalogue().values())
    draws_to_finish = [each for each in puzzles if each.solution[-2:] == ("D", "A")]
    for puzzle, page in judged(spread(count, puzzles) + spread(3, draws_to_finish)):
        assert page["isMet"], puzzle.id
        assert solves(puzzle, map(parse_move, page["found"])), puzzle.id
        for move, verdicts in zip(card_moves(puzzle), page["verdicts"], strict=True):
            assert [right for moves, right in verdicts if moves[-1] == move] == [True], puzzle.id


@pytest.mark.parametrize("count", [slow(20), full(300)])
@pytest.mark.parametrize("goal", Goal)
def test_the_page_refuses_exactly_the_moves_that_lose_the_goal(goal, count):
    puzzles = [puzzle for puzzle in catalogue().values() if puzzle.goal is goal]
    verdicts = [
        (puzzle, moves, right)
        for puzzle, page in judged(spread(count, puzzles))
        for at_one_step in page["verdicts"]
        for moves, right in at_one_step
    ]
    assert {right for _, _, right in verdicts} == {True, False}
    for puzzle, moves, right in verdicts:
        assert right == can_go_on(puzzle, moves), (puzzle.id, moves)
