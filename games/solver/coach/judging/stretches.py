"""Cuts a game's log into stretches, each of which ends as a new card shows."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from games.engine import Action, Move, Sight, State, legal_steps


class Stretch(NamedTuple):
    states: list[State]  # before each move, and then after the last
    moves: list[Move]
    shows_a_card: bool = False  # if not, the game ended first

    @property
    def is_forced(self) -> bool:
        """Whether each of its moves was the only legal one."""
        others = (islice(legal_steps(each.board, each.rules), 1, 2) for each in self.states[:-1])
        return not any(map(list, others))

    def state(self, index: int) -> State:
        """Before that move. Cards peeked at later in the stretch count as seen, given undo."""
        return replace(self.states[index], seen=self.states[-2 if self.shows_a_card else -1].seen)

    def sight(self, index: int) -> Sight:
        return Sight.of(self.state(index))


def shows_a_card(before: State, after: State) -> bool:
    return after.board.face_down < before.board.face_down or after.seen != before.seen


def stretches_of(start: State, log: Iterable[Move], copied: int = 0) -> tuple[list[Stretch], State]:
    """Leaves out moves that were undone, the first `copied` entries, and the entry that ends the
    game. The last stretch shows no card, and may be empty. Also returns the state at the end."""
    path: list[tuple[State, Move, State]] = []
    state = last = start
    for move in log:
        before, state = state, state.play(move)
        if state.is_over:
            break
        last = state
        if move is Action.UNDO:
            path.pop()
        else:
            path.append((before, move, state))
    stretches = [Stretch([start], [])]
    for before, move, after in path:
        if after.seq > copied:
            states, moves, _ = stretches[-1]
            states[-1:] = before, after
            moves.append(move)
            if shows_a_card(before, after):
                stretches[-1:] = Stretch(states, moves, shows_a_card=True), Stretch([after], [])
    stretches[-1].states[-1] = last
    return stretches, state


def place_of(seq: int, stretches: list[Stretch]) -> tuple[Stretch, int]:
    """The stretch and index of the move with that seq, which must not have been undone."""
    return next(
        (stretch, index)
        for stretch in reversed(stretches)
        for index, before in enumerate(stretch.states)
        if before.seq == seq - 1
    )
