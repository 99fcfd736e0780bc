"""The puzzles that ship with the site, which `python -m scripts.make_puzzles` writes.

A line of the file is one puzzle, in fields with " | " between them:

    id, goal, draw, recycles left, foundations, columns, waste, stock, solution, themes, rating

Players' attempts name puzzles by id, so a released line may be mended but never removed.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from games.engine import UNSEEN, Board, Column, Rules, parse_move
from games.puzzles.rules.puzzle import Goal, Puzzle
from games.puzzles.rules.themes import PuzzleTheme

FILE = Path(__file__).parent.parent / "puzzles.txt"
_NO_LIMIT = "any"


@cache
def catalogue() -> Mapping[str, Puzzle]:
    puzzles = map(read_puzzle, FILE.read_text(encoding="utf-8").splitlines())
    return {puzzle.id: puzzle for puzzle in puzzles}


def read_puzzle(line: str) -> Puzzle:
    id, goal, draw, recycles, home, columns, waste, stock, solution, themes, rating = (
        field.strip() for field in line.split("|")
    )
    return Puzzle(
        id=id,
        goal=Goal(goal),
        rules=Rules(int(draw), max_recycles=None if recycles == _NO_LIMIT else int(recycles)),
        board=Board(
            tableau=tuple(map(read_column, columns.split(","))),
            stock=tuple(stock.split()),
            waste=tuple(waste.split()),
            foundations=tuple(map(int, home.split())),
        ),
        solution=tuple(map(parse_move, solution.split())),
        themes=tuple(map(PuzzleTheme, themes.split())),
        first_rating=int(rating),
    )


def write_puzzle(puzzle: Puzzle) -> str:
    board, recycles = puzzle.board, puzzle.rules.max_recycles
    fields = (
        [puzzle.id],
        [puzzle.goal],
        [puzzle.rules.draw],
        [_NO_LIMIT if recycles is None else recycles],
        board.foundations,
        [", ".join(" ".join([str(len(down)), *up]) for down, up in board.tableau)],
        board.waste,
        board.stock,
        puzzle.solution,
        puzzle.themes,
        [puzzle.first_rating],
    )
    return " | ".join(" ".join(map(str, field)) for field in fields)


def read_column(text: str) -> Column:
    """How many cards are face down, and then those that are face up: "2 9H 8S"."""
    down, *up = text.split()
    return Column((UNSEEN,) * int(down), tuple(up))
