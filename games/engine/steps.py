"""The moves that shift cards: draws, recycles and card moves."""

from collections.abc import Iterator, Set
from typing import NamedTuple, TypeVar

from games.engine.board import Board, Column
from games.engine.cards import RANK, SUIT, Card, card_of, show
from games.engine.errors import IllegalMoveError, Reason
from games.engine.moves import Action, CardMove, Move
from games.engine.rules import Rules

T = TypeVar("T")


class Step(NamedTuple):
    board: Board
    points: int
    shown: tuple[Card, ...] = ()  # the cards that this step turned face up


def step(board: Board, move: Move, rules: Rules) -> Step:
    """Plays a draw or a card move on a bare board."""
    if isinstance(move, CardMove):
        return _move_card(board, move, rules)
    if move is Action.DRAW:
        return _draw(board, rules)
    raise IllegalMoveError(Reason.NOT_A_STEP, move=move)


def can_draw(board: Board, rules: Rules) -> bool:
    return bool(board.stock or (board.waste and rules.allows_recycle(board.recycles)))


def this_pass(board: Board, rules: Rules) -> list[Card]:
    """The top of the waste, and each card that drawing alone brings there before a recycle."""
    return [*board.waste[-1:], *_tops(board.stock, rules)]


def next_pass(board: Board, rules: Rules) -> list[Card]:
    """Each card that drawing alone brings to the top of the waste after a recycle."""
    return _tops(board.waste + board.stock, rules) if rules.allows_recycle(board.recycles) else []


def _tops(cards: tuple[Card, ...], rules: Rules) -> list[Card]:
    return [cards[start : start + rules.draw][-1] for start in range(0, len(cards), rules.draw)]


def legal_steps(board: Board, rules: Rules, wanted: Set[Card] = frozenset()) -> Iterator[Move]:
    """Every move that `step` accepts here. Shared foundations take only the `wanted` cards."""
    can_go_home = wanted.__contains__ if rules.shared else board.can_go_home
    uncovered = [*board.waste[-1:], *(column.up[-1] for column in board.tableau if column.up)]
    yield from (CardMove(card, None) for card in uncovered if can_go_home(card))
    movable = [*board.waste[-1:], *(card for column in board.tableau for card in column.up)]
    if rules.allows_take_backs:
        movable += [card_of(rank, suit) for suit, rank in enumerate(board.foundations) if rank]
    for index, column in enumerate(board.tableau):
        yield from (CardMove(card, index) for card in movable if column.takes(card))
    if can_draw(board, rules):
        yield Action.DRAW


def _draw(board: Board, rules: Rules) -> Step:
    tableau, stock, waste, foundations, recycles = board
    if stock:
        drawn = stock[: rules.draw]
        after = Board(tableau, stock[rules.draw :], waste + drawn, foundations, recycles)
        return Step(after, 0, drawn)
    if not waste:
        raise IllegalMoveError(Reason.NOTHING_TO_DRAW)
    if not rules.allows_recycle(recycles):
        raise IllegalMoveError(Reason.NO_RECYCLES)
    after = Board(tableau, waste, (), foundations, recycles + 1)
    return Step(after, rules.recycle_points(recycles))


def _move_card(board: Board, move: CardMove, rules: Rules) -> Step:
    card = move.card
    run, (rest, points, shown) = _lift(board, move, rules)
    if move.column is None:
        if len(run) > 1:
            raise IllegalMoveError(Reason.COVERED, card=show(card))
        if not (rules.shared or board.can_go_home(card)):
            raise IllegalMoveError(Reason.NOT_NEXT, card=show(card))
        count = rest.foundations[SUIT[card]] + 1
        after = rest._replace(foundations=_put(rest.foundations, SUIT[card], count))
        return Step(after, points + rules.points.to_foundation, shown)

    target = board.tableau[move.column]
    if not target.takes(card):
        if not target.up:
            raise IllegalMoveError(Reason.NEEDS_A_KING)
        raise IllegalMoveError(Reason.DOES_NOT_FIT, card=show(card), target=show(target.up[-1]))
    tableau = _put(rest.tableau, move.column, Column(target.down, target.up + run))
    return Step(rest._replace(tableau=tableau), points, shown)


def _lift(board: Board, move: CardMove, rules: Rules) -> tuple[tuple[Card, ...], Step]:
    """Picks up the card and all on it. Returns that run, and what lifting it leaves and scores."""
    card = move.card
    if board.waste[-1:] == (card,):
        points = 0 if move.column is None else rules.points.waste_to_tableau
        return (card,), Step(board._replace(waste=board.waste[:-1]), points)

    for index, (down, up) in enumerate(board.tableau):
        if card in up:
            depth = up.index(card)
            turned = () if depth else down[-1:]
            left = Column(down[:-1], turned) if turned else Column(down, up[:depth])
            rest = board._replace(tableau=_put(board.tableau, index, left))
            return up[depth:], Step(rest, rules.points.turn_over if turned else 0, turned)

    if board.foundations[SUIT[card]] == RANK[card] and not rules.shared:
        if move.column is None:
            raise IllegalMoveError(Reason.ALREADY_HOME, card=show(card))
        if not rules.allows_take_backs:
            raise IllegalMoveError(Reason.NO_TAKE_BACKS)
        rest = board._replace(foundations=_put(board.foundations, SUIT[card], RANK[card] - 1))
        return (card,), Step(rest, rules.points.take_back)

    # One answer for every card out of reach, so that a refusal never tells where a card lies.
    raise IllegalMoveError(Reason.OUT_OF_REACH, card=show(card))


def _put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
