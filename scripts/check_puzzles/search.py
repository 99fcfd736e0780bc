"""An exhaustive search through the engine, in which draws are free and card moves are counted.

It prunes no move. Its only shortcuts are that the order of the columns does not matter, and that a
move that leaves the waste alone is not tried again after each draw, since those may follow it.
"""

from collections.abc import Hashable, Iterator
from functools import lru_cache

from games.engine import Action, Board, Card, CardMove, Rules, legal_steps, step
from games.engine.board import COLUMNS
from games.engine.finish import can_finish
from games.engine.steps import can_draw
from games.puzzles.rules.puzzle import Goal, Puzzle

Hand = tuple[tuple[Card, ...], tuple[Card, ...], int]  # the stock, the waste and the recycles made


def fewest_card_moves(puzzle: Puzzle, most: int) -> int | None:
    """None if no line of up to `most` card moves reaches the goal."""
    board, rules = puzzle.board, puzzle.rules
    if meets_goal(puzzle, board):
        return 0
    layer, seen = [board], {position_of(board, rules)}
    for made in range(1, most + 1):
        layer, earlier = [], layer
        for before in earlier:
            for _, after in card_moves(before, rules):
                if (position := position_of(after, rules)) not in seen:
                    if meets_goal(puzzle, after):
                        return made
                    seen.add(position)
                    layer.append(after)
    return None


def card_moves(board: Board, rules: Rules) -> Iterator[tuple[CardMove, Board]]:
    """Each card move that can be made now or after draws alone, and the board after it."""
    for move in legal_steps(board._replace(stock=(), waste=()), rules):
        assert isinstance(move, CardMove)
        yield move, step(board, move, rules).board
    for stock, waste, recycles in _hands(board.stock, board.waste, board.recycles, rules):
        for card in waste[-1:]:
            places: list[int | None] = [None] if board.can_go_home(card) else []
            places += [place for place in range(COLUMNS) if board.tableau[place].takes(card)]
            for place in places:
                drawn = Board(board.tableau, stock, waste, board.foundations, recycles)
                move = CardMove(card, place)
                yield move, step(drawn, move, rules).board


def meets_goal(puzzle: Puzzle, board: Board) -> bool:
    """An ending's is met once auto-complete can finish, now or after draws."""
    if puzzle.goal is Goal.TURN:
        return board.face_down < puzzle.board.face_down
    rules = puzzle.rules
    return any(
        can_finish(Board(board.tableau, stock, waste, board.foundations, recycles), rules)
        for stock, waste, recycles in _hands(board.stock, board.waste, board.recycles, rules)
    )


def position_of(board: Board, rules: Rules) -> Hashable:
    """Equal for boards from which the same lines can be played. The foundations hold the rest."""
    return tuple(sorted(board.tableau)), _hand_set(board.stock, board.waste, board.recycles, rules)


@lru_cache(maxsize=20_000)
def _hand_set(
    stock: tuple[Card, ...], waste: tuple[Card, ...], recycles: int, rules: Rules
) -> frozenset[Hand]:
    return frozenset(_hands(stock, waste, recycles, rules))


@lru_cache(maxsize=20_000)
def _hands(
    stock: tuple[Card, ...], waste: tuple[Card, ...], recycles: int, rules: Rules
) -> tuple[Hand, ...]:
    """This hand, and each that draws lead to. Recycles are counted only if they are limited."""
    board = Board((), stock, waste, recycles=recycles)
    found: list[Hand] = []
    while True:
        hand = board.stock, board.waste, 0 if rules.max_recycles is None else board.recycles
        if hand in found:
            return tuple(found)
        found.append(hand)
        if can_draw(board, rules):
            board = step(board, Action.DRAW, rules).board
