"""What a bot plays at a shared table. It is given only what a person in its seat knows.

It takes the best of its chances, and has none exactly when the engine says that it is stuck. It
cannot loop, since every chance is progress: a card turned, sent home or played from the stock, or
a column cleared. It draws only towards a chance or a new card, and splits a run only to send home
the card that this uncovers, which is then a better chance than any other split.
"""

from collections.abc import Iterator, Set
from enum import IntEnum, auto
from operator import itemgetter
from typing import TypeAlias

from games.engine import CARDS, UNSEEN, Action, Board, Card, CardMove, Move, Sight, Table
from games.engine.cards import KING, RANK, SUIT, card_of, fits_on
from games.engine.stuck import covering_cards, waste_tops_of
from games.solver.verdicts import Difficulty

_PARENTS = {card: [other for other in CARDS if fits_on(card, other)] for card in CARDS}


class _Worth(IntEnum):
    """The worst first. A card that it would rather keep goes home only if nothing else is left."""

    DRAW_TO_KEPT = auto()
    UNCOVER_KEPT = auto()
    KEPT_HOME = auto()
    DRAW = auto()
    UNCOVER = auto()
    FROM_WASTE = auto()
    CLEAR_COLUMN = auto()
    TURN_CARD = auto()
    HOME = auto()


_Chance: TypeAlias = tuple[_Worth, Move]


def choose(sight: Sight, table: Table, seat: int, level: Difficulty) -> Move | None:
    """None if it has to wait for another's card. `sight` must be facing `table`."""
    board, rules = sight.board, sight.rules
    in_hand = waste_tops_of(board, rules) - {UNSEEN}
    kept = _worth_keeping(board, in_hand, table, seat, level)
    chances = [*_in_columns(sight, in_hand, kept), *_in_stock(sight, in_hand, kept)]
    return max(chances, key=itemgetter(0))[1] if chances else None


def _worth_keeping(
    board: Board, in_hand: Set[Card], table: Table, seat: int, level: Difficulty
) -> set[Card]:
    """The cards to build on rather than send home, whence none comes back.

    Keeping all that may be needed gets the most cards home in the end, so a team does that. But a
    rival takes the places meanwhile, so the stronger a bot is, the fewer it keeps against one.
    """
    homeless = covering_cards(board)
    if table.is_team or level is Difficulty.EASY:
        stacked = (card for column in board.tableau for card in column.up)
        homeless |= set(CARDS).difference(stacked, _sent_home(table, seat))
    elif level is Difficulty.MEDIUM:
        homeless |= in_hand
    kept = {parent for card in homeless - table.wanted for parent in _PARENTS[card]}
    return kept - _freeing_others(table) if table.is_team else kept


def _sent_home(table: Table, seat: int) -> Iterator[Card]:
    for suit, seats in table.piles:
        yield from (card_of(rank, suit) for rank, owner in enumerate(seats, 1) if owner == seat)


def _freeing_others(table: Table) -> set[Card]:
    """The cards that would give a move to someone who is stuck."""
    stuck = (cards for seat, cards in enumerate(table.awaited) if not table.can_move(seat))
    return {card_of(RANK[card] - 1, SUIT[card]) for cards in stuck for card in cards or ()}


def _in_columns(sight: Sight, in_hand: Set[Card], kept: Set[Card]) -> Iterator[_Chance]:
    """Of equal chances the first is taken, so the column with the most to turn comes first."""
    board = sight.board
    has_king = any(RANK[card] == KING for card in covering_cards(board) | in_hand)
    needs_space = has_king and all(column.up for column in board.tableau)
    for down, up in sorted(board.tableau, key=lambda column: -len(column.down)):
        for depth, card in enumerate(up):
            is_in_the_way = depth == 0 and (bool(down) or needs_space)
            if is_in_the_way and (move := _to_a_column(board, card)):
                yield _Worth.TURN_CARD if down else _Worth.CLEAR_COLUMN, move
            if card not in sight.wanted:
                continue
            is_kept = card in kept and not is_in_the_way
            if card == up[-1]:
                yield _Worth.KEPT_HOME if is_kept else _Worth.HOME, CardMove(card, None)
            elif move := _to_a_column(board, up[depth + 1]):
                yield _Worth.UNCOVER_KEPT if is_kept else _Worth.UNCOVER, move


def _in_stock(sight: Sight, in_hand: Set[Card], kept: Set[Card]) -> Iterator[_Chance]:
    board = sight.board
    if UNSEEN in board.stock:
        yield _Worth.DRAW, Action.DRAW
    for card in in_hand:
        is_on_top = board.waste[-1:] == (card,)
        home = CardMove(card, None) if card in sight.wanted else None
        if move := (card not in kept and home) or _to_a_column(board, card):
            yield (_Worth.FROM_WASTE, move) if is_on_top else (_Worth.DRAW, Action.DRAW)
        elif home:
            yield (_Worth.KEPT_HOME, home) if is_on_top else (_Worth.DRAW_TO_KEPT, Action.DRAW)


def _to_a_column(board: Board, card: Card) -> CardMove | None:
    places = (index for index, column in enumerate(board.tableau) if column.takes(card))
    return next((CardMove(card, index) for index in places), None)
