"""A game in progress: the board, the score, and what undo can bring back."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

from games.engine.board import WON, Board, deal
from games.engine.cards import CARDS, Card, Deck
from games.engine.errors import IllegalMoveError, Reason
from games.engine.finish import can_finish, finish_points
from games.engine.moves import Action, Move
from games.engine.rules import Rules
from games.engine.steps import step
from games.engine.stuck import awaited_cards, is_stuck


class Status(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"


@dataclass(frozen=True, slots=True, eq=False)
class Undo:
    """The position before a move. States share one linked list of these, so a move costs the
    same however long the game is."""

    board: Board
    points: int
    move: Move
    seq: int  # of that move
    is_peek: bool
    earlier: "Undo | None" = field(repr=False)


@dataclass(frozen=True, slots=True)
class State:
    rules: Rules
    board: Board
    points: int
    seen: frozenset[Card]
    status: Status = Status.PLAYING
    seq: int = 0
    moves: int = 0
    peeks: int = 0
    undo: Undo | None = field(default=None, compare=False, repr=False)
    wanted: frozenset[Card] = frozenset()  # what shared foundations take now: see `Table.facing`

    @classmethod
    def start(cls, deck: Deck, rules: Rules) -> Self:
        board = deal(deck)
        seen = frozenset(column.up[0] for column in board.tableau)
        return cls(rules, board, rules.points.start, seen)

    @property
    def score(self) -> int:
        return self.points - self.peeks * self.rules.peek_cost

    @property
    def is_over(self) -> bool:
        return self.status is not Status.PLAYING

    @property
    def can_finish(self) -> bool:
        return not self.is_over and can_finish(self.board, self.rules)

    @property
    def stuck(self) -> bool:
        if self.is_over:
            return False
        if self.rules.shared:
            awaited = awaited_cards(self.board, self.rules, self.seen)
            return awaited is not None and awaited.isdisjoint(self.wanted)
        return is_stuck(self.board, self.rules, self.seen)

    @property
    def undos(self) -> list[Undo]:
        """One for each move that has not been undone, the earliest first."""
        chain, undo = [], self.undo
        while undo:
            chain.append(undo)
            undo = undo.earlier
        return chain[::-1]

    @property
    def path(self) -> list[Move]:
        """The draws and card moves that lead from the deal to this board."""
        return [undo.move for undo in self.undos]

    def play(self, move: Move) -> Self:
        """The state after `move`. Raises IllegalMoveError if the rules refuse it."""
        if self.is_over:
            raise IllegalMoveError(Reason.GAME_OVER)
        match move:
            case Action.UNDO:
                return self._undo()
            case Action.AUTO_COMPLETE:
                return self._auto_complete()
            case Action.RESIGN | Action.OUT_OF_TIME:
                return replace(self, seq=self.seq + 1, status=Status.LOST)
            case _:
                return self._step(move)

    def play_all(self, moves: Iterable[Move]) -> Self:
        state = self
        for move in moves:
            state = state.play(move)
        return state

    def _step(self, move: Move) -> Self:
        board, points, shown = step(self.board, move, self.rules)
        shows_new_card = not self.seen.issuperset(shown)
        undo = Undo(self.board, self.points, move, self.seq + 1, shows_new_card, self.undo)
        return type(self)(
            rules=self.rules,
            peeks=self.peeks,
            board=board,
            points=self.points + points,
            seen=self.seen.union(shown) if shows_new_card else self.seen,
            status=Status.WON if board.is_won else Status.PLAYING,
            seq=self.seq + 1,
            moves=self.moves + 1,
            undo=None if self.rules.shared else undo,
        )

    def _undo(self) -> Self:
        if self.undo is None:
            raise IllegalMoveError(Reason.NO_UNDO if self.rules.shared else Reason.NOTHING_TO_UNDO)
        return replace(
            self,
            board=self.undo.board,
            points=self.undo.points,
            seq=self.seq + 1,
            moves=self.moves + 1,
            peeks=self.peeks + self.undo.is_peek,
            undo=self.undo.earlier,
        )

    def _auto_complete(self) -> Self:
        if not self.can_finish:
            raise IllegalMoveError(Reason.CANNOT_FINISH)
        return replace(
            self,
            board=WON._replace(recycles=self.board.recycles),
            points=self.points + finish_points(self.board, self.rules),
            seen=frozenset(CARDS),
            status=Status.WON,
            seq=self.seq + 1,
            moves=self.moves + len(CARDS) - self.board.home,
        )
