"""What must hold of a puzzle. Each check yields a sentence for each fault that it finds."""

from collections.abc import Iterator
from itertools import pairwise

from games.engine import (
    CARDS,
    UNSEEN,
    Action,
    Board,
    CardMove,
    IllegalMoveError,
    Move,
    Rules,
    legal_steps,
    step,
)
from games.engine.board import COLUMNS
from games.engine.cards import KING, card_of, fits_on
from games.engine.finish import can_finish
from games.puzzles.rules.puzzle import Goal, Puzzle
from scripts.check_puzzles.search import fewest_card_moves

_DEALT_STOCK = 24


def faults_of(puzzle: Puzzle) -> list[str]:
    """Those of the first check that finds any, since each relies on the ones before it."""
    for check in (_position, _solution, _shorter_line, _obvious_play):
        if faults := list(check(puzzle)):
            return faults
    return []


def _position(puzzle: Puzzle) -> Iterator[str]:
    tableau, stock, waste, foundations, recycles = board = puzzle.board
    if len(tableau) != COLUMNS or len(foundations) != 4 or max(foundations) > KING or recycles:
        yield "It is not a Klondike table."
        return
    home = [card_of(rank + 1, suit) for suit, top in enumerate(foundations) for rank in range(top)]
    known = [*home, *stock, *waste, *(card for column in tableau for card in column.up)]
    if len(set(known).intersection(CARDS)) < len(known):
        yield "A card is there twice, or is no card."
        return
    if len(known) + board.face_down != len(CARDS):
        yield f"It has {len(known) + board.face_down} cards."
    if len(stock + waste) > _DEALT_STOCK:
        yield "Its stock and waste hold more cards than are dealt there."
    for place, (down, up) in enumerate(tableau):
        if set(down) - {UNSEEN}:
            yield f"Column {place + 1} names a face-down card."
        if len(down) > place or (down and not up):
            yield f"No game leaves column {place + 1} with those cards face down."
        if not all(fits_on(card, under) for under, card in pairwise(up)):
            yield f"Column {place + 1} is not a run."
    if (puzzle.goal is Goal.TURN) != bool(board.face_down):
        yield "Its goal does not fit its face-down cards."


def _solution(puzzle: Puzzle) -> Iterator[str]:
    board, rules = puzzle.board, puzzle.rules
    if not puzzle.solution:
        yield "It has no solution."
        return
    *moves, last = puzzle.solution
    try:
        for move in moves:
            board = step(board, move, rules).board
            if board.face_down < puzzle.board.face_down:
                yield "Its solution goes on after a card is turned."
                return
        if puzzle.goal is Goal.WIN:
            works = last is Action.AUTO_COMPLETE and can_finish(board, rules)
        else:
            works = step(board, last, rules).board.face_down < board.face_down
    except IllegalMoveError as refusal:
        yield f"Its solution has an illegal move: {refusal}"
    else:
        if not works:
            yield "Its solution does not reach the goal."


def _shorter_line(puzzle: Puzzle) -> Iterator[str]:
    length = sum(isinstance(move, CardMove) for move in puzzle.solution)
    fewest = fewest_card_moves(puzzle, length - 1)
    if fewest is not None and fewest < length:
        yield f"Its solution has {length} card moves, and {fewest} will do."


def _obvious_play(puzzle: Puzzle) -> Iterator[str]:
    """Auto-complete's way is covered too, since it is tried at the start and after every move."""
    if puzzle.goal is not Goal.WIN:
        return
    rules, waiting, seen = puzzle.rules, [puzzle.board], set()
    while waiting:
        board = waiting.pop()
        if rules.max_recycles is None:
            board = board._replace(recycles=0)
        if can_finish(board, rules):
            yield "The obvious play wins it."
            return
        if board not in seen:
            seen.add(board)
            waiting += [step(board, move, rules).board for move in _obvious_moves(board, rules)]


def _obvious_moves(board: Board, rules: Rules) -> list[Move]:
    """A card goes home; else the waste's goes to any column that takes it; else a draw."""
    moves = list(legal_steps(board, rules))
    of_cards = [move for move in moves if isinstance(move, CardMove)]
    home: list[Move] = [move for move in of_cards if move.column is None]
    placed: list[Move] = [move for move in of_cards if move.card in board.waste[-1:]]
    return home[:1] or placed or [move for move in moves if move is Action.DRAW]
