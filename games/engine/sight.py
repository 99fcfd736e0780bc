"""A game as its player knows it. Code that is given only this cannot see a hidden card."""

from dataclasses import dataclass
from typing import Self

from games.engine.board import Board, Column
from games.engine.cards import CARDS, RANK, SUIT, Card
from games.engine.moves import Action, Move
from games.engine.rules import Rules
from games.engine.state import State
from games.engine.steps import legal_steps

UNSEEN: Card = "??"


@dataclass(frozen=True, slots=True)
class Sight:
    rules: Rules
    board: Board  # a card that has been face up is remembered; any other is UNSEEN
    score: int
    can_finish: bool  # by auto-complete
    take_backs: int  # since the last new card
    is_circling: bool = False  # whether the stock has been recycled twice since a card was moved
    wanted: frozenset[Card] = frozenset()  # what shared foundations take now

    @classmethod
    def of(cls, state: State) -> Self:
        board, seen = state.board, state.seen.union(state.board.waste)

        def masked(cards: tuple[Card, ...]) -> tuple[Card, ...]:
            return tuple([card if card in seen else UNSEEN for card in cards])

        tableau = tuple([Column(masked(down), up) for down, up in board.tableau])
        board = board._replace(tableau=tableau, stock=masked(board.stock))
        can_finish = UNSEEN not in board.stock and state.can_finish
        history = _take_backs(state), _is_circling(state)
        return cls(state.rules, board, state.score, can_finish, *history, state.wanted)

    @property
    def unseen(self) -> list[Card]:
        """The cards that lie in the UNSEEN places, sorted so as not to tell which is where."""
        tableau, stock, waste, foundations, _ = self.board
        placed = set(stock + waste).union(*(down + up for down, up in tableau))
        return [c for c in CARDS if c not in placed and RANK[c] > foundations[SUIT[c]]]

    @property
    def legal_moves(self) -> list[Move]:
        """Draws, card moves and auto-complete. Not undo, nor resigning."""
        steps = legal_steps(self.board, self.rules, self.wanted)
        return [*steps, *[Action.AUTO_COMPLETE] * self.can_finish]

    def filled(self) -> Board:
        """One board that fits what has been seen: the unseen cards are put in sorted order."""
        unseen = iter(self.unseen)

        def fill(cards: tuple[Card, ...]) -> tuple[Card, ...]:
            return tuple([next(unseen) if card == UNSEEN else card for card in cards])

        tableau = tuple([Column(fill(down), up) for down, up in self.board.tableau])
        return self.board._replace(tableau=tableau, stock=fill(self.board.stock))


def _is_circling(state: State) -> bool:
    undo = state.undo
    while undo and undo.move is Action.DRAW:
        if undo.board.recycles <= state.board.recycles - 2:
            return True
        undo = undo.earlier
    return False


def _take_backs(state: State) -> int:
    total, later, undo = 0, state.board, state.undo
    while undo and not undo.is_peek:
        total += undo.board.home > later.home
        later, undo = undo.board, undo.earlier
    return total
