"""Whether a line of moves solves a puzzle."""

from collections.abc import Iterable

from games.engine import Action, CardMove, IllegalMoveError, Move, Reason, step
from games.engine.board import WON
from games.engine.finish import can_finish
from games.puzzles.rules.puzzle import Puzzle


def solves(puzzle: Puzzle, moves: Iterable[Move]) -> bool:
    """Raises `IllegalMoveError` at a move that cannot be played.

    The line ends when a card is turned over, since nobody knows that card, or when it wins.
    """
    board, card_moves = puzzle.board, 0
    for move in moves:
        if move is not Action.AUTO_COMPLETE:
            board = step(board, move, puzzle.rules).board
        elif can_finish(board, puzzle.rules):
            board = WON
        else:
            raise IllegalMoveError(Reason.CANNOT_FINISH)
        card_moves += isinstance(move, CardMove)
        if board.is_won or board.face_down < puzzle.board.face_down:
            return puzzle.card_moves is None or card_moves <= puzzle.card_moves
    return False
