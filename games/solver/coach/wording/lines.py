"""Finds what a line depends on, by replaying it through the engine with a move left out.

Only a line's card moves are replayed. The draws are worked out again, and a card goes to any column
that takes it, so that no move is credited with a place that its twin had offered all along.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from games.engine import (
    UNSEEN,
    Action,
    Board,
    Card,
    CardMove,
    IllegalMoveError,
    Move,
    Rules,
    Sight,
    step,
)
from games.engine.steps import can_draw


class Played(NamedTuple):
    """A board, and the moves that led to it."""

    rules: Rules
    board: Board
    moves: tuple[Move, ...] = ()
    points: int = 0

    @classmethod
    def at(cls, sight: Sight) -> "Played":
        return cls(sight.rules, sight.board)

    def then(self, *moves: Move) -> "Played":
        board, total = self.board, self.points
        for move in moves:
            board, points, _ = step(board, move, self.rules)
            total += points
        return Played(self.rules, board, self.moves + moves, total)

    def drawn_to(self, card: Card) -> "Played | None":
        """With a card of the stock or the waste on top of the waste, if draws can put it there."""
        played = self
        while (board := played.board).waste[-1:] != (card,):
            has_gone_round = not board.stock and board.recycles > self.board.recycles
            if has_gone_round or not can_draw(board, self.rules):
                return None
            played = played.then(Action.DRAW)
        return played

    def ways(self, move: CardMove) -> Iterator["Played"]:
        """Each way to draw to the move's card, and play it home or to a column as the move does."""
        is_in_hand = move.card in self.board.waste + self.board.stock
        ready = self.drawn_to(move.card) if is_in_hand else self
        if ready is None:
            return
        places = sorted(places_for(move.card, self.board), key=lambda place: place != move.column)
        for column in [None] if move.column is None else places:
            with suppress(IllegalMoveError):
                yield ready.then(CardMove(move.card, column))

    def replays(self, moves: Sequence[CardMove]) -> Iterator["Played"]:
        """Each way to play the moves in order, skipping any that cannot be played."""
        if not moves:
            yield self
            return
        for played in list(self.ways(moves[0])) or [self]:
            yield from played.replays(moves[1:])

    def reaching(self, moves: Sequence[CardMove]) -> Iterator["Played"]:
        """The replays that play the last of the moves."""
        for played in self.replays(moves[:-1]):
            yield from played.ways(moves[-1])


def card_moves(line: Iterable[Move]) -> list[CardMove]:
    return [move for move in line if isinstance(move, CardMove)]


def places_for(card: Card, board: Board) -> list[int]:
    """The columns that take a card. A card that is being turned over is not yet known."""
    return [
        index
        for index, column in enumerate(board.tableau)
        if UNSEEN not in column.up and column.takes(card)
    ]


def is_playable(card: Card, board: Board) -> bool:
    """Whether a card of the stock or the waste would have somewhere to go."""
    return card != UNSEEN and (board.can_go_home(card) or bool(places_for(card, board)))


def turns_a_card(move: Move, board: Board) -> bool:
    return isinstance(move, CardMove) and any(
        down and up[0] == move.card for down, up in board.tableau
    )


def trimmed(line: tuple[Move, ...], sight: Sight) -> tuple[Move, ...]:
    """A line that turns over a card, less the moves that can wait for that card at no cost.

    Its first card move is dropped only if the card can then be turned at once. The coach would
    choose that move again after each other one, so advice that put it off could go in a circle.
    Any other line is left whole: it shows nothing that a move in the columns should wait for.
    """
    start = Played.at(sight)
    if not line or not turns_a_card(line[-1], start.then(*line[:-1]).board):
        return line
    if len(shortest := _without_waiting(line, start)) == 1:
        return shortest
    kept = line.index(card_moves(line)[0]) + 1
    return line[:kept] + _without_waiting(line[kept:], start.then(*line[:kept])._replace(moves=()))


def first_plan(line: tuple[Move, ...], sight: Sight) -> tuple[Move, ...]:
    """The longest start of a line whose last move depends on each card move before it.

    It is a start, and not a selection, so that whoever plays it can still play the rest.
    """
    start = Played.at(sight)
    for end in range(len(line), 0, -1):
        moves = card_moves(line[:end])
        if isinstance(line[end - 1], CardMove) and not any(
            any(start.reaching(_without(moves, index))) for index in range(len(moves) - 1)
        ):
            return line[:end]
    return line


def _without_waiting(line: tuple[Move, ...], start: Played) -> tuple[Move, ...]:
    whole = start.then(*line)
    waiting: list[CardMove] = []
    while found := _with_one_more_waiting(card_moves(line), waiting, start, whole):
        line, waiting = found
    return line


def _with_one_more_waiting(
    moves: list[CardMove], waiting: list[CardMove], start: Played, whole: Played
) -> tuple[tuple[Move, ...], list[CardMove]] | None:
    for index in reversed(range(len(moves) - 1)):
        later = [moves[index], *waiting]
        for sooner in start.reaching(_without(moves, index)):
            if any(_is_as_good(played, whole) for played in sooner.replays(later)):
                return sooner.moves, later
    return None


def _is_as_good(played: Played, other: Played) -> bool:
    """Whether it is the same position, but for which column or which twin a card lies on."""

    def outline(board: Board) -> object:
        return board._replace(tableau=()), {(len(down), up[0]) for down, up in board.tableau if up}

    return played.points >= other.points and outline(played.board) == outline(other.board)


def _without(moves: list[CardMove], index: int) -> list[CardMove]:
    return moves[:index] + moves[index + 1 :]
