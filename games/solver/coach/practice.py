"""Marks a player's second try at the position where they made a mistake."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from games.engine import Action, CardMove, IllegalMoveError, Move, Reason, State
from games.engine.errors import gettext_noop
from games.solver.coach.analysis import (
    CONFIRMING,
    Judge,
    Stretch,
    place_of,
    shows_a_card,
    stretches_of,
)

_NO_LOOKING = gettext_noop("Here, turn over a card in a column without seeing more of the stock.")
_TOO_FAR = gettext_noop("An answer ends with the first move that shows a new card.")


class Mark(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    GO_ON = "go_on"  # nothing is lost so far, and no card has shown yet


class Exercise(NamedTuple):
    state: State
    may_look: bool  # as in `Stretch`


def exercise_at(start: State, log: Iterable[Move], seq: int) -> Exercise:
    """The position before the move with that seq."""
    stretch, index = place_of(seq, stretches_of(start, log)[0])
    return Exercise(stretch.state(index), stretch.may_look)


def mark(
    exercise: Exercise, moves: list[Move], plan: Sequence[Move], pass_mark: float, judge: Judge
) -> Mark:
    """The coach's `plan` is right, and so is any other that keeps a chance of `pass_mark`."""
    answer = _played(exercise, moves)
    if moves == list(plan[: len(moves)]):
        return Mark.RIGHT if len(moves) == len(plan) else Mark.GO_ON
    if answer.states[-1].is_over:
        return Mark.RIGHT
    if answer.shows_a_card:
        wins = answer.wins(len(moves), judge, CONFIRMING)
    else:
        wins = judge.advise(answer.sight(len(moves)), CONFIRMING, exercise.may_look).wins
    if wins.share < pass_mark:
        return Mark.WRONG
    # With nothing left to turn over, a plan ends with a card from the stock.
    before, after = (state.board for state in answer.states[-2:])
    is_cleared = not after.face_down and len(after.waste + after.stock) < len(
        before.waste + before.stock
    )
    return Mark.RIGHT if answer.shows_a_card or is_cleared else Mark.GO_ON


def _played(exercise: Exercise, moves: list[Move]) -> Stretch:
    states = [exercise.state]
    for move in moves:
        if len(states) > 1 and shows_a_card(*states[-2:]):
            raise IllegalMoveError(_TOO_FAR)
        if not (move is Action.DRAW or isinstance(move, CardMove)):
            raise IllegalMoveError(Reason.NOT_A_STEP, move=move)
        states.append(states[-1].play(move))
        if move is Action.DRAW and not exercise.may_look and shows_a_card(*states[-2:]):
            raise IllegalMoveError(_NO_LOOKING)
    return Stretch(states, moves)
