"""Marks a player's second try at the position where they made a mistake."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from games.engine import Action, IllegalMoveError, Move, Reason, State
from games.engine.errors import gettext_noop
from games.solver.coach.judging.analysis import SMALLEST_MISTAKE
from games.solver.coach.judging.decisions import Choice, Judge, judged
from games.solver.coach.judging.stretches import Stretch, place_of, shows_a_card, stretches_of

_TOO_FAR = gettext_noop("An answer ends with the first move that shows a new card.")


class Mark(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    GO_ON = "go_on"  # nothing is lost so far, and no card has shown yet


class Exercise(NamedTuple):
    state: State
    mistake: Move


def exercise_at(start: State, log: Iterable[Move], seq: int) -> Exercise:
    """The position before the move with that seq."""
    stretch, index = place_of(seq, stretches_of(start, log)[0])
    return Exercise(stretch.state(index), [*stretch.moves, Action.RESIGN][index])


def mark(
    exercise: Exercise, moves: list[Move], plan: Sequence[Move], loss: float, judge: Judge
) -> Mark:
    """The coach's `plan` is right. So is any other answer that is no mistake itself, and gives away
    less than half of the mistake's `loss`."""
    answer = _played(exercise.state, moves)
    if answer.states[-1].is_over or moves == list(plan):
        return Mark.RIGHT
    if moves == list(plan[: len(moves)]):
        return Mark.GO_ON
    if moves[0] == exercise.mistake:
        return Mark.WRONG
    if judged(Choice.of(answer), judge).loss >= min(loss / 2, SMALLEST_MISTAKE):
        return Mark.WRONG
    # With nothing left to turn over, a plan ends with a card from the stock.
    before, after = (state.board for state in answer.states[-2:])
    is_cleared = not after.face_down and len(after.waste + after.stock) < len(
        before.waste + before.stock
    )
    return Mark.RIGHT if answer.shows_a_card or is_cleared else Mark.GO_ON


def _played(start: State, moves: list[Move]) -> Stretch:
    states, has_shown = [start], False
    for move in moves:
        if has_shown:
            raise IllegalMoveError(_TOO_FAR)
        if move in (Action.UNDO, Action.RESIGN, Action.OUT_OF_TIME):
            raise IllegalMoveError(Reason.NOT_A_STEP, move=move)
        states.append(states[-1].play(move))
        has_shown = shows_a_card(*states[-2:])
    return Stretch(states, moves, has_shown)
