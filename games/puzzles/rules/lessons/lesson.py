"""What a lesson is made of."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from games.engine import SUITS, Board, Card, CardMove, Column, Move, Rules, Sight, parse_move
from games.engine.board import COLUMNS
from games.engine.cards import RANK
from games.engine.errors import Phrase
from games.puzzles.rules.catalogue import read_column
from games.puzzles.rules.lessons.sentences import Teaches
from games.puzzles.rules.themes import PuzzleTheme


class Aim(StrEnum):
    TURN = "turn"  # as in a puzzle: any face-down card, in no more card moves than the solution
    PLAY = "play"  # the solution's cards, each to its foundation or to a column as there


class StockRow(StrEnum):
    """Whether the whole stock is laid out, and the cards that draws bring up are marked."""

    HIDDEN = "hidden"
    PLAIN = "plain"
    MARKED = "marked"  # and a draw binds the player only once a stock card is played


@dataclass(frozen=True, slots=True, kw_only=True)
class Exercise:
    board: Board
    solution: tuple[Move, ...]  # with the fewest card moves, and its draws
    task: Sequence[Phrase] = (Teaches.ON_YOUR_OWN.of(),)  # for Aim.PLAY, it ends with the goal
    praise: Sequence[Phrase] = ()
    traps: Mapping[str, Phrase] = field(default_factory=dict)  # why a tempting first move fails
    aim: Aim = Aim.TURN
    is_guided: bool = False  # the page points at each move
    stock_row: StockRow = StockRow.MARKED
    draw: int = 1

    @property
    def rules(self) -> Rules:
        return Rules(self.draw)

    @property
    def card_moves(self) -> int:
        return sum(isinstance(move, CardMove) for move in self.solution)

    @property
    def turns_up(self) -> list[Card]:
        """For each column, a face to show if a card turns over there. That ends the exercise, so
        any missing card will do."""
        sight = Sight(self.rules, self.board, score=0, can_finish=False, take_backs=0)
        return sight.unseen[1::3][:COLUMNS]


@dataclass(frozen=True, slots=True, kw_only=True)
class Lesson:
    slug: str  # in addresses and in players' progress, so it never changes
    title: str  # a message id
    emblem: tuple[Card, ...]  # the cards that stand for it in the list
    exercises: Sequence[Exercise]
    themes: Sequence[PuzzleTheme] = ()  # of the puzzles that practise it


def position(columns: str, *, stock: str = "", waste: str = "", home: str = "") -> Board:
    """Columns are as in puzzles.txt, and any that are left off are empty. `home` has the
    foundations' top cards."""
    tableau = [*map(read_column, columns.split(",")), *[Column()] * COLUMNS][:COLUMNS]
    heights = {card[1]: RANK[card] for card in home.split()}
    foundations = tuple(heights.get(suit, 0) for suit in SUITS)
    return Board(tuple(tableau), tuple(stock.split()), tuple(waste.split()), foundations)


def line(moves: str) -> tuple[Move, ...]:
    return tuple(map(parse_move, moves.split()))
