"""Finds the moves with which a player goes round in circles. They lose no chance, and so would
otherwise pass for good play."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from games.engine import Board, Card, CardMove
from games.solver.coach.judging.stretches import Stretch

_HOME, _TABLE = "home", "table"


class Circles(NamedTuple):
    """A circle is a move that puts a card back where it was, or recycles the stock once more, with
    no gain in between. Each is given as its number since the last gain, from 1."""

    on_the_way: list[int]  # a gain or a new card came later, so there was something better to do
    at_the_end: list[int]


def circles_in(stretches: Iterable[Stretch]) -> Circles:
    numbers: list[int] = []
    been_home: set[Card] = set()
    left: set[tuple[Card, str]] = set()  # each card, and a place that it has left since the gain
    recycles = number = on_the_way = 0
    for states, moves, shows_a_card in stretches:
        for move, (before, after) in zip(moves, pairwise(s.board for s in states), strict=True):
            if not isinstance(move, CardMove):
                recycles += not before.stock
                is_circle = not before.stock and recycles > 1
            elif _is_gain(move, before, after, been_home):
                left, recycles, number, on_the_way = set(), 0, 0, len(numbers)
                if move.column is None:
                    been_home.add(move.card)
                continue
            else:
                left.add((move.card, _place_of(move.card, before)))
                is_circle = (move.card, _place_of(move.card, after)) in left
            if is_circle:
                number += 1
                numbers.append(number)
        if shows_a_card:
            on_the_way = len(numbers)
    return Circles(numbers[:on_the_way], numbers[on_the_way:])


def _is_gain(move: CardMove, before: Board, after: Board, been_home: set[Card]) -> bool:
    """Whether it turns over a card, plays one from the waste, or first sends one home."""
    is_first_home = move.column is None and move.card not in been_home
    return is_first_home or move.card in before.waste or after.face_down < before.face_down


def _place_of(card: Card, board: Board) -> str:
    """The card that it lies on, if any. One empty column is as good as another."""
    for _, up in board.tableau:
        if card in up:
            return (_TABLE, *up)[up.index(card)]
    return _HOME
