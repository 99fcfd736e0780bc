"""One sentence on why a plan starts as it does. It names only cards that have been seen."""

from enum import StrEnum

from games.engine import CARDS, UNSEEN, Action, Board, CardMove, Move, Sight, step
from games.engine.cards import KING, RANK, SUIT, fits_on, show
from games.engine.errors import Phrase, gettext_noop
from games.solver.masks import MASK, mask_of
from games.solver.pruning import safe_cards


class Why(StrEnum):
    """A member's value is its English sentence, which is also its message id for translation."""

    NOTHING = gettext_noop("No move can turn over a card or send one home.")
    FINISH = gettext_noop("Every card can go home from here.")
    SAFE = gettext_noop("Nothing will need to lie on {card}, so it is safe to send home.")
    LOOK = gettext_noop("See more of the stock before you choose: you can come back to it.")
    DRAW_ON = gettext_noop("Nothing here is worth playing before you see the next card.")
    NOW = gettext_noop(
        "Moving {card} before the next draw did best in the trials that the coach ran."
    )
    WHILE_ON_TOP = gettext_noop("Play {card} now: after the next draw you may not get back to it.")
    TURN = gettext_noop("Moving {card} turns over a card in column {column}.")
    TURN_DEEPEST = gettext_noop(
        "Moving {card} turns over a card in column {column}, which hides the most."
    )
    REACH = gettext_noop(
        "Draw until {card} comes up: it helps turn over a card in column {column}."
    )
    MAKE_ROOM = gettext_noop("Moving {card} empties a column for {next}.")
    PLACE = gettext_noop(
        "{card} makes a place for {next}, on the way to a card in column {column}."
    )
    LET_HOME = gettext_noop("{card} lets {next} go home, on the way to a card in column {column}.")
    SHIFT = gettext_noop(
        "Taking {card} from the waste helps reach {next}, on the way to a card in column {column}."
    )
    PREPARE = gettext_noop("Moving {card} helps to free {next}, which covers column {column}.")
    FETCH = gettext_noop("Draw until {card} comes up, and play it.")
    CLEAR = gettext_noop("Nothing is face down, and moving {card} helps to clear the stock.")
    POINTS = gettext_noop("No card can be turned over yet, but {card} can still score.")
    STIR = gettext_noop("No card can be turned over yet, but playing {card} may bring up others.")


def reason_for(plan: tuple[Move, ...], sight: Sight) -> Phrase:
    if not plan:
        return Phrase(Why.NOTHING)
    if plan[0] is Action.AUTO_COMPLETE:
        return Phrase(Why.FINISH)
    moves = [move for move in plan if isinstance(move, CardMove)]
    if not moves:
        return Phrase(Why.LOOK if sight.rules.max_recycles is None else Why.DRAW_ON)
    column = _column_turned(sight.board, plan[-1])
    why, other = _why(plan, moves, sight, column)
    names = {"card": show(moves[0].card), "next": show(other.card)}
    return Phrase(why, names if column is None else {**names, "column": column + 1})


def _why(
    plan: tuple[Move, ...], moves: list[CardMove], sight: Sight, column: int | None
) -> tuple[Why, CardMove]:
    """The sentence, and the later move that it speaks of."""
    board, (first, *later) = sight.board, moves
    if plan[0] is Action.DRAW:
        return (Why.FETCH if column is None else Why.REACH), first
    if column is not None and len(plan) == 1:
        depths = sorted(len(down) for down, _ in board.tableau)
        is_deepest = len(board.tableau[column].down) > depths[-2] > 0
        return (Why.TURN_DEEPEST if is_deepest else Why.TURN), first
    if first.column is None and MASK[first.card] & safe_cards(
        _home(board), sight.rules.allows_take_backs
    ):
        return Why.SAFE, first
    if column is None:
        if UNSEEN in board.stock:
            return (Why.WHILE_ON_TOP if first.card in board.waste else Why.NOW), first
        if not board.face_down:
            return Why.CLEAR, first
        return (Why.POINTS if first.column is None else Why.STIR), first

    after = step(board, first, sight.rules).board
    empties = sum(not up for _, up in after.tableau) > sum(not up for _, up in board.tableau)
    for move in later:
        goes_home = move.column is None
        if first.column is None and goes_home and SUIT[move.card] == SUIT[first.card]:
            return Why.LET_HOME, move
        if first.column is not None and not goes_home and fits_on(move.card, first.card):
            return Why.PLACE, move
        if empties and not goes_home and RANK[move.card] == KING:
            return Why.MAKE_ROOM, move
    if first.card in board.waste and later[0].card in board.waste + board.stock:
        return Why.SHIFT, later[0]
    return Why.PREPARE, later[-1]


def _column_turned(board: Board, move: Move) -> int | None:
    for index, (down, up) in enumerate(board.tableau):
        if down and isinstance(move, CardMove) and move.card == up[0]:
            return index
    return None


def _home(board: Board) -> int:
    return mask_of(card for card in CARDS if RANK[card] <= board.foundations[SUIT[card]])
