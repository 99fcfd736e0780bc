"""A compact position, in which a card move includes the draws that bring up its card.

It is many times quicker to search than the engine's board, and lists its own moves, so
scripts/check_puzzles/ is a real second opinion.
"""

from collections.abc import Hashable, Iterator
from functools import cache
from typing import NamedTuple, Self

from games.engine import CARDS, Board, Rules
from games.engine.cards import KING, RANK, SUIT, fits_on, is_red

# A card is its index in CARDS.
FACE_DOWN = len(CARDS)  # stands for all of a column's face-down cards
HOME, HAND = -1, -2  # the places that are not columns. The hand is the waste and the stock
RANKS = [RANK[card] for card in CARDS]
SUITS = [SUIT[card] for card in CARDS]
IS_RED = [is_red(card) for card in CARDS]
_CHILDREN = [[at for at, child in enumerate(CARDS) if fits_on(child, card)] for card in CARDS]
_KINGS = [card for card, rank in enumerate(RANKS) if rank == KING]


class Play(NamedTuple):
    card: int
    source: int  # a column, HOME or HAND
    target: int  # a column or HOME


class Position(NamedTuple):
    columns: tuple[bytes, ...]
    hand: bytes  # the waste from the bottom up, then the stock
    waste: int  # how many cards of the hand are in it
    heights: tuple[int, ...]
    draw: int
    recycles: int | None  # left

    @classmethod
    def of(cls, board: Board, rules: Rules) -> Self:
        columns = tuple(
            bytes([FACE_DOWN] * bool(down) + [CARDS.index(card) for card in up])
            for down, up in board.tableau
        )
        hand = bytes(map(CARDS.index, board.waste + board.stock))
        return cls(
            columns, hand, len(board.waste), board.foundations, rules.draw, rules.max_recycles
        )

    @property
    def key(self) -> Hashable:
        """Equal for positions that differ only in their columns' order, or by harmless draws."""
        is_in_step = self.recycles is None and self.waste % self.draw == 0
        return frozenset(self.columns), self.hand, 0 if is_in_step else self.waste, self.recycles

    def has_turned(self) -> bool:
        return bytes([FACE_DOWN]) in self.columns

    @property
    def in_reach(self) -> list[int]:
        """The cards that draws alone bring to the top of the waste, in the order that they do."""
        sizes = _waste_sizes(len(self.hand), self.waste, self.draw, self.recycles != 0)
        return [self.hand[size - 1] for size in sizes]

    @property
    def top(self) -> int | None:
        """Of the waste."""
        return self.hand[self.waste - 1] if self.waste else None

    def drawn(self) -> "Position | None":
        """After one draw or recycle, if there can be one."""
        if self.waste < len(self.hand):
            return self._replace(waste=min(self.waste + self.draw, len(self.hand)))
        if self.hand and self.recycles != 0:
            return self._replace(waste=0, recycles=self.recycles and self.recycles - 1)
        return None

    def splits_a_run(self, play: Play) -> bool:
        card, source, target = play
        if source < 0 or target == HOME:
            return False
        return self.columns[source].removeprefix(bytes([FACE_DOWN]))[0] != card

    def empties_a_column(self, play: Play) -> bool:
        return play.source >= 0 and self.columns[play.source][0] == play.card

    def goes_home(self, card: int) -> bool:
        return self.heights[SUITS[card]] == RANKS[card] - 1

    def is_safe(self, card: int) -> bool:
        """Whether it can go home, and no card will need to lie on it."""
        clubs, diamonds, hearts, spades = self.heights
        black, red = min(clubs, spades), min(diamonds, hearts)
        own, other = (red, black) if IS_RED[card] else (black, red)
        return self.goes_home(card) and other >= RANKS[card] - 2 and own >= RANKS[card] - 3

    def plays(self) -> Iterator[Play]:
        """A King goes only to the first empty column, and never from the bottom of another."""
        places = self.places()
        for source, column in enumerate(self.columns):
            if column and self.goes_home(column[-1]):
                yield Play(column[-1], source, HOME)
            for card in column:
                if card in places and not (card == column[0] and RANKS[card] == KING):
                    yield from (Play(card, source, target) for target in places[card])
        for card in self.in_reach:
            if self.goes_home(card):
                yield Play(card, HAND, HOME)
            if card in places:
                yield from (Play(card, HAND, target) for target in places[card])
        for suit, height in enumerate(self.heights):
            if height and (card := suit * KING + height - 1) in places:
                yield from (Play(card, HOME, target) for target in places[card])

    def after(self, play: Play) -> "Position":
        card, source, target = play
        _, hand, waste, heights, draw, recycles = self
        columns, run = list(self.columns), bytes([card])
        if source == HAND:
            size = hand.index(card) + 1
            if recycles and size not in _waste_sizes(len(hand), waste, draw, False):
                recycles -= 1
            hand, waste = hand[: size - 1] + hand[size:], size - 1
        elif source == HOME:
            heights = _with_height(heights, card, RANKS[card] - 1)
        else:
            depth = columns[source].index(card)
            columns[source], run = columns[source][:depth], columns[source][depth:]
        if target == HOME:
            heights = _with_height(heights, card, RANKS[card])
        else:
            columns[target] += run
        return Position(tuple(columns), hand, waste, heights, draw, recycles)

    def places(self) -> dict[int, list[int]]:
        """The columns that would take each card."""
        places: dict[int, list[int]] = {}
        for index, column in enumerate(self.columns):
            for card in _CHILDREN[column[-1]] if column else ():
                places.setdefault(card, []).append(index)
        if b"" in self.columns:
            places |= {king: [self.columns.index(b"")] for king in _KINGS}
        return places


@cache
def _waste_sizes(cards: int, waste: int, draw: int, may_recycle: bool) -> tuple[int, ...]:
    this_pass = [*range(waste, cards, draw), cards]
    next_pass = range(draw, cards, draw) if may_recycle else ()
    return tuple(size for size in dict.fromkeys([*this_pass, *next_pass]) if size)


def _with_height(heights: tuple[int, ...], card: int, height: int) -> tuple[int, ...]:
    suit = SUITS[card]
    return (*heights[:suit], height, *heights[suit + 1 :])
