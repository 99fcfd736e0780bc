"""Finds the moves with which a player goes round in circles. They lose no chance, and so would
otherwise pass for good play."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from games.engine import Board, Card, CardMove
from games.solver.coach.stretches import Stretch

_HOME, _TABLE = "home", "table"


class Circle(NamedTuple):
    """A move that puts a card back where it was, or recycles the stock once more, with no gain in
    between. A gain is a card turned over, played from the waste, or first sent home."""

    place: int  # its index in its stretch
    number: int  # 1 for the first since the last gain


def circles_in(stretches: Iterable[Stretch]) -> Iterator[list[Circle]]:
    """A list for each stretch."""
    been_home: set[Card] = set()
    left: set[tuple[Card, str]] = set()  # each card, and a place that it has left since the gain
    recycles = number = 0
    for states, moves, _ in stretches:
        found = []
        for index, move in enumerate(moves):
            before, after = states[index].board, states[index + 1].board
            if not isinstance(move, CardMove):
                recycles += not before.stock
                is_circle = not before.stock and recycles > 1
            elif _is_gain(move, before, after, been_home):
                left, recycles, number, is_circle = set(), 0, 0, False
                if move.column is None:
                    been_home.add(move.card)
            else:
                left.add((move.card, _place_of(move.card, before)))
                is_circle = (move.card, _place_of(move.card, after)) in left
            if is_circle:
                number += 1
                found.append(Circle(index, number))
        yield found


def _is_gain(move: CardMove, before: Board, after: Board, been_home: set[Card]) -> bool:
    is_first_home = move.column is None and move.card not in been_home
    return is_first_home or move.card in before.waste or after.face_down < before.face_down


def _place_of(card: Card, board: Board) -> str:
    """The card that it lies on, if any. One empty column is as good as another."""
    for _, up in board.tableau:
        if card in up:
            return (_TABLE, *up)[up.index(card)]
    return _HOME
