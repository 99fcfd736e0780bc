"""Judges an ended game by what its player could see: its chances, mistakes and accuracy."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from games.engine import Action, Move, Sight, State, Status
from games.engine.errors import Phrase
from games.solver.coach.judging.accuracy import accuracy_of, needless_circles
from games.solver.coach.judging.causes import Cause, cause_of
from games.solver.coach.judging.decisions import Choice, Decision, Judge, judged
from games.solver.coach.judging.stretches import Stretch, stretches_of
from games.solver.coach.wording.lines import trimmed
from games.solver.coach.wording.reasons import explain

SMALLEST_MISTAKE = 0.10
MOST_MISTAKES = 4
_MOST_HALVINGS = 80  # in a game's search for the moves to blame


class Ending(StrEnum):
    WON = "won"
    MISTAKE = "mistake"
    LUCK = "luck"
    GAVE_UP = "gave_up"
    UNWINNABLE = "unwinnable"


class Mistake(NamedTuple):
    seq: int  # of the move
    move: Move
    plan: tuple[Move, ...]  # the coach's, in its place
    reason: Phrase  # for the plan
    chance: float  # after the plan
    loss: float
    cause: Cause
    near: range  # the seqs of the moves that another analysis might blame for the same loss


class Findings(NamedTuple):
    accuracy: float
    chances: dict[int, float]  # by the seq of a position
    mistakes: list[Mistake]
    ending: Ending


class _Drop(NamedTuple):
    """The moves of a stretch from index `first` up to `last`, and the chance at each end."""

    stretch: Stretch
    first: int
    last: int
    decision: Decision


def analyse(
    start: State, log: Sequence[Move], judge: Judge, is_unwinnable: bool, copied: int = 0
) -> Findings:
    """The first `copied` entries were copied from another game, and are not judged."""
    stretches, end = stretches_of(start, log, copied)
    decisions = [judged(Choice.of(stretch), judge) for stretch in stretches]
    pairs = list(zip(stretches, decisions, strict=True))
    chances = {stretch.states[0].seq: decision.chance for stretch, decision in pairs}
    is_won = end.status is Status.WON
    chance_left = chances[end.seq] = 1.0 if is_won else decisions[-1].kept

    drops = _single_moves([_Drop(s, 0, len(s.moves), decision) for s, decision in pairs], judge)
    choices = [decision for stretch, decision in pairs if not stretch.is_forced]
    # Resigning is a choice; running out of time is not.
    if Action.RESIGN in log[-1:] and chance_left >= SMALLEST_MISTAKE:
        index, resigning = len(stretches[-1].moves), Decision(chance_left, 0)
        drops.append(_Drop(stretches[-1], index, index + 1, resigning))
        choices.append(resigning)

    mistakes: list[Mistake] = []
    for drop in sorted(drops, key=lambda drop: -drop.decision.loss):
        if len(mistakes) < MOST_MISTAKES and (mistake := _mistake_in(drop, judge)):
            mistakes.append(mistake)
            chances[mistake.seq - 1] = mistake.chance
            chances.setdefault(mistake.seq, drop.decision.kept)

    ending = Ending.WON if is_won else _why_lost(mistakes, chance_left, is_unwinnable)
    accuracy = accuracy_of(choices, needless_circles(stretches, judge))
    return Findings(accuracy, dict(sorted(chances.items())), sorted(mistakes), ending)


def _single_moves(drops: list[_Drop], judge: Judge) -> list[_Drop]:
    """Halves the steepest drops until each is one move, or too small to hold a mistake."""
    for _ in range(_MOST_HALVINGS):
        drops = [drop for drop in drops if drop.decision.loss >= SMALLEST_MISTAKE]
        wide = [index for index, drop in enumerate(drops) if drop.last - drop.first > 1]
        if not wide:
            break
        steepest = max(wide, key=lambda index: drops[index].decision.loss)
        stretch, first, last, (before, after) = drops.pop(steepest)
        middle = (first + last) // 2
        # A position is worth at least what the player went on to keep from it.
        chance = max(after, judge.best_line(stretch.sight(middle)).chance)
        drops.append(_Drop(stretch, first, middle, Decision(before, chance)))
        drops.append(_Drop(stretch, middle, last, Decision(chance, after)))
    return [drop for drop in drops if drop.last - drop.first == 1]


def _mistake_in(drop: _Drop, judge: Judge) -> Mistake | None:
    stretch, index, _, decision = drop
    if decision.loss < SMALLEST_MISTAKE:
        return None
    move = stretch.moves[index] if index < len(stretch.moves) else Action.RESIGN
    sight, state = stretch.sight(index), stretch.states[index]
    line, chance = judge.best_line(sight)
    plan, loss = trimmed(line, sight), chance - decision.kept
    if loss < SMALLEST_MISTAKE or not plan or move in (line[0], plan[0]):
        return None
    _, reason = explain(plan, sight)
    cause = cause_of(Sight.of(state), move, plan, loss, judge)
    seq = state.seq + 1
    # The moves of its stretch, and the one to each side of it. A resignation stands alone.
    near = range(min(stretch.states[0].seq + 1, seq - 1), max(stretch.states[-1].seq, seq + 1) + 1)
    if move is Action.RESIGN:
        near = range(seq, seq + 1)
    return Mistake(seq, move, plan, reason, chance, loss, cause, near)


def _why_lost(mistakes: list[Mistake], chance_left: float, is_unwinnable: bool) -> Ending:
    if is_unwinnable:
        return Ending.UNWINNABLE
    if chance_left >= max([SMALLEST_MISTAKE, *(mistake.loss for mistake in mistakes)]):
        return Ending.GAVE_UP
    return Ending.MISTAKE if mistakes else Ending.LUCK
