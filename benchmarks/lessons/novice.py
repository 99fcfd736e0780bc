"""A simple program that stands in for a beginner. It looks at face-up cards only."""

from collections.abc import Iterator, Set
from enum import StrEnum
from random import Random

from games.engine import Action, Board, CardMove, Deck, Rules, deal, step
from games.engine.cards import KING, RANK, fits_on
from games.engine.steps import can_draw

RULES = Rules(draw=1)


class Habit(StrEnum):
    TURN_FIRST = "turns over a card before any other move"
    DEEPEST_FIRST = "starts with the column that hides the most"
    WAITS_FOR_A_KING = "empties a column only for a King"
    LEAVES_THE_STOCK = "builds with a stock card only if a card can then be turned"


def wins(deck: Deck, seed: int, habits: Set[Habit] = frozenset(), overlooks: float = 0) -> bool:
    """It picks at random among the moves that its habits put first, and draws if it has none.
    After a fruitless pass it plays what it was holding back, and after a second it gives up.
    `overlooks` is how often it draws although it has a move."""
    board, random, idle = deal(deck), Random(seed), 0
    while not board.is_won:
        fruitless_passes = idle // (len(board.stock) + len(board.waste) + 1)
        if fruitless_passes == 2:
            return False
        moves = list(useful_moves(board))
        if not fruitless_passes:
            moves = [move for move in moves if not _waits(board, move, habits)]
        if moves and random.random() >= overlooks:
            move = max(moves, key=lambda move: (_urgency(board, move, habits), random.random()))
            board = step(board, move, RULES).board
        elif can_draw(board, RULES):
            board = step(board, Action.DRAW, RULES).board
        idle = 0 if moves else idle + 1
    return True


def useful_moves(board: Board) -> Iterator[CardMove]:
    """Cards home, the waste's top card, and whole runs. It cannot go round in circles with them."""
    tops = [*board.waste[-1:], *(up[-1] for _, up in board.tableau if up)]
    yield from (CardMove(card, None) for card in tops if board.can_go_home(card))
    runs = [up[0] for down, up in board.tableau if up and (down or RANK[up[0]] < KING)]
    for card in (*board.waste[-1:], *runs):
        yield from (CardMove(card, i) for i, each in enumerate(board.tableau) if each.takes(card))


def _urgency(board: Board, move: CardMove, habits: Set[Habit]) -> int:
    if Habit.TURN_FIRST not in habits:
        return 0
    hidden = next((len(down) for down, up in board.tableau if up[:1] == (move.card,)), 0)
    return hidden if Habit.DEEPEST_FIRST in habits else min(hidden, 1)


def _waits(board: Board, move: CardMove, habits: Set[Habit]) -> bool:
    if move.column is None:
        return False
    covering = [up[0] for down, up in board.tableau if down]
    if board.waste[-1:] == (move.card,):
        helps = any(fits_on(card, move.card) for card in covering)
        return Habit.LEAVES_THE_STOCK in habits and not helps
    has_king = any(RANK[card] == KING for card in (*covering, *board.waste[-1:]))
    return Habit.WAITS_FOR_A_KING in habits and move.card not in covering and not has_king
