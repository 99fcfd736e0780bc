"""A puzzle's solution in the coach's words."""

from typing import NamedTuple

from games.engine import Action, Move
from games.engine.errors import Phrase
from games.puzzles.rules.puzzle import Puzzle
from games.solver.coach.wording.lines import Played
from games.solver.coach.wording.reasons import explain_needed_move


class Step(NamedTuple):
    moves: tuple[Move, ...]  # a card move, after the draws to its card; or auto-complete
    reason: Phrase


def explained(puzzle: Puzzle) -> list[Step]:
    steps, board, rest = [], puzzle.board, puzzle.solution
    while rest:
        start = Played(puzzle.rules, board)
        end = next(at for at, move in enumerate(rest, start=1) if move is not Action.DRAW)
        steps.append(Step(rest[:end], explain_needed_move(rest, start)))
        if end < len(rest):
            board = start.then(*rest[:end]).board
        rest = rest[end:]
    return steps
