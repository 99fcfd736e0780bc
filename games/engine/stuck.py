"""Out-of-moves detection, from the cards that the player has seen.

A depth-first search covers every way to rearrange the face-up cards. It stays small because it
ignores which of two twins (same rank and colour) a card lies on: while either twin is uncovered,
the card on the other can move across, so both can be played on or sent home. Two arrangements then
differ only in the foundations, and in which face-up cards are at the bottom of a column.
"""

from collections import Counter
from collections.abc import Iterator, Set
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
    covering = frozenset([up[0] for down, up in board.tableau if down])
    waste_tops = {*this_pass(board, rules), *next_pass(board, rules)}
    goals = covering | waste_tops  # moving any of these is progress
    if any(map(board.can_go_home, waste_tops)) or _has_direct_move(board, goals):
        return False  # fast path: nearly every position skips the search
    start = _Arrangement(
        board.foundations,
        frozenset(card for column in board.tableau for card in column.up),
        frozenset(column.up[0] for column in board.tableau if column.up and not column.down),
    )
    visited, stack = {start}, [start]
    while stack:
        for card, after in _moves(stack.pop(), covering, goals, rules):
            if card in goals or sum(after.heights) > board.home:
                return False
            if after not in visited:
                visited.add(after)
                stack.append(after)
    return True


def _has_direct_move(board: Board, goals: frozenset[Card]) -> bool:
    tops = [column.up[-1] for column in board.tableau if column.up]
    wanted = {_KIND[top] for top in tops}
    return any(_PARENT_KIND[card] in wanted for card in goals) or any(map(board.can_go_home, tops))


def _moves(
    now: _Arrangement, covering: frozenset[Card], goals: frozenset[Card], rules: Rules
) -> Iterator[tuple[Card, _Arrangement]]:
    """Yields each movable card and the resulting arrangement, skipping twin-to-twin moves."""
    heights, face_up, on_table = now
    uncovered = Counter(_KIND[card] for card in face_up)
    uncovered.subtract(_PARENT_KIND[card] for card in face_up - on_table - covering)
    has_space = len(on_table) + len(covering) < COLUMNS

    def has_place(card: Card) -> bool:
        return has_space if RANK[card] == KING else uncovered[_PARENT_KIND[card]] > 0

    def with_height(suit: int, height: int) -> tuple[int, ...]:
        return (*heights[:suit], height, *heights[suit + 1 :])

    for card in goals | on_table:
        if has_place(card) and not (card in on_table and RANK[card] == KING):
            yield card, now._replace(on_table=on_table - {card})

    for suit, height in enumerate(heights):
        if height < KING:
            card = card_of(height + 1, suit)
            if uncovered[_KIND[card]] > 0 if card in face_up else card in goals:
                raised = with_height(suit, height + 1)
                yield card, _Arrangement(raised, face_up - {card}, on_table - {card})
        if height and rules.allows_take_backs and has_place(card := card_of(height, suit)):
            standing = on_table | {card} if height == KING else on_table
            yield card, _Arrangement(with_height(suit, height - 1), face_up | {card}, standing)
