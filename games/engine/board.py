"""Where the 52 cards lie."""

from typing import NamedTuple

from games.engine.cards import CARDS, KING, RANK, SUIT, Card, Deck, fits_on

COLUMNS = 7
WASTE_SHOWN = 3


class Column(NamedTuple):
    """In both parts the last card is on top."""

    down: tuple[Card, ...] = ()
    up: tuple[Card, ...] = ()

    def takes(self, card: Card) -> bool:
        return fits_on(card, self.up[-1]) if self.up else RANK[card] == KING


class Board(NamedTuple):
    tableau: tuple[Column, ...]
    stock: tuple[Card, ...] = ()  # the first card is drawn first
    waste: tuple[Card, ...] = ()  # the last card is on top
    foundations: tuple[int, ...] = (0, 0, 0, 0)  # how many cards of each of SUITS are home
    recycles: int = 0

    @property
    def home(self) -> int:
        """How many cards are on the foundations."""
        return sum(self.foundations)

    @property
    def face_down(self) -> int:
        return sum([len(down) for down, _ in self.tableau])

    @property
    def is_won(self) -> bool:
        return self.home == len(CARDS)

    def can_go_home(self, card: Card) -> bool:
        return self.foundations[SUIT[card]] == RANK[card] - 1


WON = Board(tableau=(Column(),) * COLUMNS, foundations=(KING,) * 4)


def deal(deck: Deck) -> Board:
    """Deals in rows, left to right, each row starting one column further on."""
    cards = iter(deck)
    columns: list[list[Card]] = [[] for _ in range(COLUMNS)]
    for row in range(COLUMNS):
        for column in columns[row:]:
            column.append(next(cards))
    tableau = tuple(Column(tuple(column[:-1]), (column[-1],)) for column in columns)
    return Board(tableau, stock=tuple(cards))
