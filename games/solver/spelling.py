"""Converts the search's moves to engine moves, adding the draws, columns and crossings."""

from collections.abc import Sequence

from games.engine import Action, Board, Card, CardMove, Move, Rules, step
from games.solver.masks import ALL, CARD_AT
from games.solver.position import HOME


def spell(board: Board, rules: Rules, line: Sequence[int]) -> tuple[Move, ...]:
    """Plays the line through the engine, and raises unless that ends in a win."""
    moves: list[Move] = []
    for number, move in enumerate(line):
        while True:
            moves.append(next_step(board, move, line[number + 1 :]))
            board = step(board, moves[-1], rules).board
            if isinstance(moves[-1], CardMove) and moves[-1].card == _card(move):
                break
    if not board.is_won:
        raise AssertionError("The solver's line does not win.")
    return tuple(moves)


def next_step(board: Board, move: int, later: Sequence[int] = ()) -> Move:
    """The next engine move towards `move`: a draw, a crossing to uncover its card, or the move."""
    card = _card(move)
    if card in board.stock or card in board.waste[:-1]:
        return Action.DRAW
    if not move & HOME:
        return CardMove(card, _column_for(board, card, later))
    for column in board.tableau:
        if card in column.up[:-1]:
            cover = column.up[column.up.index(card) + 1]
            return CardMove(cover, _column_for(board, cover, later))
    return CardMove(card, None)


def _column_for(board: Board, card: Card, later: Sequence[int]) -> int:
    """The column to play `card` to. Of two parents, picks the one that avoids a later crossing."""
    columns = [number for number, column in enumerate(board.tableau) if column.takes(card)]
    tops = {board.tableau[number].up[-1]: number for number in columns if board.tableau[number].up}
    if len(tops) < 2:
        return columns[0]
    going_home = [_card(move) for move in later if move & HOME]
    for order, parent in enumerate(going_home):
        if parent in tops:
            # This parent goes home before its twin. Cover it only if `card` goes home sooner still,
            # which leaves the other parent for the card's twin.
            column = tops.pop(parent)
            return column if card in going_home[:order] else tops.popitem()[1]
    return columns[0]


def _card(move: int) -> Card:
    return CARD_AT[(move & ALL).bit_length() - 1]
