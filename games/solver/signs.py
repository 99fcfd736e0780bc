"""Signs that a player knew hidden cards, or copied another's game. They need no search."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import NamedTuple

from games.engine import Action, Card, CardMove, Move, State
from games.engine.steps import legal_steps

FEWEST_COPIED = 25  # card moves; fair players often share fewer
_MOST_WORK = 1.12  # as a share of the solver's
_FEWEST_DELAYS = 12
_FEWEST_CARDS_LEFT = {1: 4, 3: 3}  # by draw


class Delay(NamedTuple):
    """A move that turned no face-down card, though others would have."""

    seq: int
    move: Move
    passed_up: tuple[CardMove, ...]


class Foresight(NamedTuple):
    delays: list[Delay]
    work: int  # draws, undos and moves to a column, until auto-complete could win
    solvers_work: int
    draw: int

    @property
    def cards_left(self) -> set[Card]:
        """Those that were left lying on a face-down card when they could have moved."""
        return {move.card for delay in self.delays for move in delay.passed_up}

    @property
    def is_suspect(self) -> bool:
        """Leaving a card face down is poor play on the cards seen, and costs a fair player more
        passes of the stock. One who knows that the card can wait loses nothing by it."""
        return (
            len(self.delays) >= _FEWEST_DELAYS
            and len(self.cards_left) >= _FEWEST_CARDS_LEFT[self.draw]
            and self.work <= _MOST_WORK * self.solvers_work
        )


def foresight_in(start: State, won: Iterable[Move], solvers_line: Iterable[Move]) -> Foresight:
    work = list(_work(start, won))
    delays = [
        Delay(after.seq, move, revealing)
        for before, move, after in work
        if move is not Action.UNDO
        and after.board.face_down == before.board.face_down
        and (revealing := _revealing_moves(before))
    ]
    return Foresight(delays, len(work), len(list(_work(start, solvers_line))), start.rules.draw)


def fingerprint(start: State, log: Iterable[Move]) -> str:
    """Equal for games that move the same cards to the same places in the same order, until no card
    is face down. It ignores draws, and moves that were undone. Empty for a short game."""
    undos = start.play_all(log).undos
    moves = [str(u.move) for u in undos if u.move is not Action.DRAW and u.board.face_down]
    return sha256(" ".join(moves).encode()).hexdigest()[:32] if len(moves) >= FEWEST_COPIED else ""


def _work(state: State, log: Iterable[Move]) -> Iterator[tuple[State, Move, State]]:
    """Moves home are left out: every win makes them, and the table may make them by itself."""
    for move in log:
        if state.can_finish:
            return
        before, state = state, state.play(move)
        if not isinstance(move, CardMove) or move.column is not None:
            yield before, move, state


def _revealing_moves(state: State) -> tuple[CardMove, ...]:
    """The moves that would show a card, unless a peek has shown it already."""
    bases = {up[0] for down, up in state.board.tableau if down and down[-1] not in state.seen}
    legal = legal_steps(state.board, state.rules)
    return tuple(move for move in legal if isinstance(move, CardMove) and move.card in bases)
