"""Out-of-moves detection, from the cards that the player has seen.

A depth-first search covers every way to rearrange the face-up cards. It stays small because it
ignores which of two twins (same rank and colour) a card lies on: while either twin is uncovered,
the card on the other can move across, so both can be played on or sent home. Two arrangements then
differ only in the foundations, and in which face-up cards are at the bottom of a column.
"""

from collections import Counter
from collections.abc import Iterator, Set
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from games.engine.board import COLUMNS, Board
from games.engine.cards import CARDS, KING, RANK, Card, card_of, is_red
from games.engine.rules import Rules
from games.engine.steps import next_pass, this_pass

# A kind is a (rank, colour) pair, shared by twins. A card may lie on any card of its parent kind.
_KIND = {card: (RANK[card], is_red(card)) for card in CARDS}
_PARENT_KIND = {card: (RANK[card] + 1, not is_red(card)) for card in CARDS}


class _Arrangement(NamedTuple):
    heights: tuple[int, ...]
    face_up: frozenset[Card]
    on_table: frozenset[Card]  # face up at the bottom of a column


def is_stuck(board: Board, rules: Rules, seen: Set[Card]) -> bool:
    """Whether no play can turn a card, show or play a stock card, or add to the foundations."""
    if not seen >= set(board.stock) or board.is_won:
        return False
    covering, waste_tops = covering_cards(board), waste_tops_of(board, rules)
    goals = covering | waste_tops  # moving any of these is progress
    if any(map(board.can_go_home, [*waste_tops, *_tops(board)])) or _fits_a_column(board, goals):
        return False  # fast path: nearly every position skips the search
    start = _arrangement_of(board)
    visited, stack = {start}, [start]
    while stack:
        now = _Openings(stack.pop(), covering)
        for card, after in chain(now.column_moves(goals), now.foundation_moves(goals, rules)):
            if card in goals or sum(after.heights) > board.home:
                return False
            if after not in visited:
                visited.add(after)
                stack.append(after)
    return True


def awaited_cards(board: Board, rules: Rules, seen: Set[Card]) -> frozenset[Card] | None:
    """For shared foundations, where others decide what can go home: the cards that drawing and
    rearranging can uncover. None if some play can turn a card, or show or play a stock card."""
    if not seen >= set(board.stock):
        return None
    without_stock = Board(board.tableau, foundations=board.foundations)
    return _awaited(without_stock, frozenset(waste_tops_of(board, rules)))


@lru_cache(maxsize=2048)  # most moves are draws, which seldom change either argument
def _awaited(board: Board, waste_tops: frozenset[Card]) -> frozenset[Card] | None:
    covering = covering_cards(board)
    goals = covering | waste_tops
    if _fits_a_column(board, goals):
        return None
    start, reachable = _arrangement_of(board), set(waste_tops)
    visited, stack = {start}, [start]
    while stack:
        now = _Openings(stack.pop(), covering)
        reachable.update(filter(now.can_uncover, start.face_up))
        for card, after in now.column_moves(goals):
            if card in goals:
                return None
            if after not in visited:
                visited.add(after)
                stack.append(after)
    return frozenset(reachable)


def covering_cards(board: Board) -> frozenset[Card]:
    """The face-up cards that lie on a face-down one."""
    return frozenset([up[0] for down, up in board.tableau if down])


def waste_tops_of(board: Board, rules: Rules) -> set[Card]:
    return {*this_pass(board, rules), *next_pass(board, rules)}


def _tops(board: Board) -> list[Card]:
    return [column.up[-1] for column in board.tableau if column.up]


def _fits_a_column(board: Board, cards: frozenset[Card]) -> bool:
    kinds = {_KIND[top] for top in _tops(board)}
    return any(_PARENT_KIND[card] in kinds for card in cards)


def _arrangement_of(board: Board) -> _Arrangement:
    return _Arrangement(
        board.foundations,
        frozenset(card for column in board.tableau for card in column.up),
        frozenset(column.up[0] for column in board.tableau if column.up and not column.down),
    )


class _Openings:
    """Where an arrangement has room for a card. Its moves are each a card and the resulting
    arrangement, and skip those from twin to twin."""

    def __init__(self, now: _Arrangement, covering: frozenset[Card]) -> None:
        self._now = now
        self._uncovered = Counter(_KIND[card] for card in now.face_up)
        stacked = now.face_up - now.on_table - covering
        self._uncovered.subtract(_PARENT_KIND[card] for card in stacked)
        self._has_space = len(now.on_table) + len(covering) < COLUMNS

    def can_uncover(self, card: Card) -> bool:
        return self._uncovered[_KIND[card]] > 0

    def has_place(self, card: Card) -> bool:
        return self._has_space if RANK[card] == KING else self._uncovered[_PARENT_KIND[card]] > 0

    def column_moves(self, goals: frozenset[Card]) -> Iterator[tuple[Card, _Arrangement]]:
        on_table = self._now.on_table
        for card in goals | on_table:
            if self.has_place(card) and not (card in on_table and RANK[card] == KING):
                yield card, self._now._replace(on_table=on_table - {card})

    def foundation_moves(
        self, goals: frozenset[Card], rules: Rules
    ) -> Iterator[tuple[Card, _Arrangement]]:
        heights, face_up, on_table = self._now

        def with_height(suit: int, height: int) -> tuple[int, ...]:
            return (*heights[:suit], height, *heights[suit + 1 :])

        for suit, height in enumerate(heights):
            if height < KING:
                card = card_of(height + 1, suit)
                if self.can_uncover(card) if card in face_up else card in goals:
                    raised = with_height(suit, height + 1)
                    yield card, _Arrangement(raised, face_up - {card}, on_table - {card})
            if height and rules.allows_take_backs and self.has_place(card := card_of(height, suit)):
                standing = on_table | {card} if height == KING else on_table
                yield card, _Arrangement(with_height(suit, height - 1), face_up | {card}, standing)
