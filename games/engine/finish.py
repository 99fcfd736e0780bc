"""Auto-complete."""

from games.engine.board import Board
from games.engine.cards import RANK, SUIT, Card
from games.engine.rules import Rules


def can_finish(board: Board, rules: Rules) -> bool:
    """Whether sending cards home, and drawing when none can go, empties the board.

    This runs after every move of the endgame, so it mutates lists rather than building boards.
    """
    if board.face_down or rules.shared:
        return False
    heights = list(board.foundations)
    stock, waste = list(board.stock), list(board.waste)
    piles = [*(list(column.up) for column in board.tableau), waste]
    recycles, fruitless_pass = board.recycles, False

    def goes_home(pile: list[Card]) -> bool:
        return bool(pile) and heights[SUIT[pile[-1]]] == RANK[pile[-1]] - 1

    while stock or any(piles):
        if pile := next(filter(goes_home, piles), None):
            heights[SUIT[pile.pop()]] += 1
            fruitless_pass = False
        elif stock:
            waste += stock[: rules.draw]
            del stock[: rules.draw]
        elif waste and rules.allows_recycle(recycles) and not fruitless_pass:
            stock, waste[:] = waste[:], []
            recycles, fruitless_pass = recycles + 1, True
        else:
            return False
    return True


def finish_points(board: Board, rules: Rules) -> int:
    """The most that manual play could earn: each stock or waste card goes home via the tableau."""
    in_tableau = sum(len(column.up) for column in board.tableau)
    in_hand = len(board.stock) + len(board.waste)
    points = rules.points
    return (in_tableau + in_hand) * points.to_foundation + in_hand * points.waste_to_tableau
