"""Judges an ended game by what its player could see.

The log is cut into stretches, each ending as a card shows. A stretch is the player's plan, and is
compared with the coach's on the same shuffles. All searching is left to a `Judge`, in short calls,
so the server can run this and send those calls to a solver process.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import StrEnum
from math import prod
from typing import NamedTuple, Protocol

from games.engine import Action, Move, Sight, State, Status
from games.solver.coach.findings import Advice, Wins

# A mistake is suspected on the screening shuffles, and must then be confirmed on separate ones.
_SCREENING = range(20_000, 20_100)
CONFIRMING = range(30_000, 30_400)
SMALLEST_MISTAKE = 0.10
_WORTH_CONFIRMING = 0.08
_SIGNIFICANCE = 4  # standard errors
MOST_MISTAKES = 4
_CHANCE_WORTH_PLAYING_ON = 0.10


class Judge(Protocol):
    """As the functions of `games.solver.coach.advice`."""

    def advise(self, sight: Sight, samples: range, may_look: bool) -> Advice: ...

    def wins_after(self, sight: Sight, move: Move, samples: range) -> Wins: ...


class Ending(StrEnum):
    WON = "won"
    MISTAKE = "mistake"
    LUCK = "luck"
    GAVE_UP = "gave_up"
    UNWINNABLE = "unwinnable"


class Mistake(NamedTuple):
    seq: int  # of the move
    move: Move
    better: Advice  # in the position before it
    loss: float


class Findings(NamedTuple):
    accuracy: float
    chances: dict[int, float]  # by the seq of a position
    mistakes: list[Mistake]
    ending: Ending


class Stretch(NamedTuple):
    states: list[State]  # before each move, and then after the last
    moves: list[Move]

    @property
    def shows_a_card(self) -> bool:
        """If not, the game ended first."""
        return bool(self.moves) and shows_a_card(*self.states[-2:])

    @property
    def may_look(self) -> bool:
        """Whether the coach's plan may be to draw a new card. A probe sees every card, so it never
        finds a draw costly. So a plan that turned a card is compared only with others that do."""
        return not self.shows_a_card or self.moves[-1] is Action.DRAW

    def state(self, index: int) -> State:
        """Before that move. Cards peeked at later in the stretch count as seen, given undo."""
        return replace(self.states[index], seen=self.states[-2 if self.shows_a_card else -1].seen)

    def sight(self, index: int) -> Sight:
        return Sight.of(self.state(index))

    def wins(self, index: int, judge: Judge, samples: range) -> Wins:
        """The wins if the coach takes over after the first `index` moves."""
        if index == len(self.moves) and self.shows_a_card:
            return judge.wins_after(self.sight(index - 1), self.moves[-1], samples)
        return judge.advise(self.sight(index), samples, self.may_look).wins


def shows_a_card(before: State, after: State) -> bool:
    return after.board.face_down < before.board.face_down or after.seen != before.seen


def stretches_of(start: State, log: Iterable[Move]) -> tuple[list[Stretch], State]:
    """Leaves out moves that were undone. Also returns the state at the end."""
    path: list[tuple[State, Move, State]] = []
    state = start
    for move in log:
        before, state = state, state.play(move)
        if move is Action.UNDO:
            path.pop()
        elif not state.is_over:
            path.append((before, move, state))
    stretches = [Stretch([start], [])]
    for before, move, after in path:
        states, moves = stretches[-1]
        states[-1:] = before, after
        moves.append(move)
        if shows_a_card(before, after):
            stretches.append(Stretch([after], []))
    return stretches, state


def place_of(seq: int, stretches: list[Stretch]) -> tuple[Stretch, int]:
    """The stretch and index of the move with that seq, which must not have been undone."""
    return next(
        (stretch, index)
        for stretch in stretches
        for index, before in enumerate(stretch.states[:-1])
        if before.seq == seq - 1
    )


def analyse(start: State, log: Sequence[Move], judge: Judge, is_unwinnable: bool) -> Findings:
    stretches, end = stretches_of(start, log)
    is_won = end.status is Status.WON
    chances, losses, suspects = {}, [], []
    for stretch in stretches:
        best = stretch.wins(0, judge, _SCREENING)
        played = stretch.wins(len(stretch.moves), judge, _SCREENING) if stretch.moves else best
        chances[stretch.states[0].seq] = max(best.share, played.share)
        loss, error = best.lead_over(played)
        losses.append(max(0, loss - error))
        if loss >= _WORTH_CONFIRMING:
            suspects.append((loss, best, played, stretch))
    chance_left = chances[end.seq] = 1 if is_won else played.share

    mistakes = []
    suspects.sort(key=lambda suspect: -suspect[0])
    for _, best, played, stretch in suspects[:MOST_MISTAKES]:
        index = _where_lost(stretch, (best.share + played.share) / 2, judge)
        if mistake := mistake_at(stretch, index, judge, CONFIRMING):
            mistakes.append(mistake)
            chances[mistake.seq - 1] = mistake.better.chance
            if index + 1 < len(stretch.moves) or not stretch.shows_a_card:
                chances[mistake.seq] = mistake.better.chance - mistake.loss

    if Action.RESIGN in log:  # resigning is a choice, and counts; running out of time does not
        losses.append(chance_left)
    accuracy = 100 * prod(1 - loss for loss in losses)
    ending = Ending.WON if is_won else _why_lost(mistakes, chance_left, is_unwinnable)
    return Findings(accuracy, dict(sorted(chances.items())), sorted(mistakes), ending)


def mistake_at(stretch: Stretch, index: int, judge: Judge, samples: range) -> Mistake | None:
    """None if the move's loss is small, or within the noise."""
    better, loss, error = loss_at(stretch, index, judge, samples)
    move = stretch.moves[index]
    if loss < max(SMALLEST_MISTAKE, _SIGNIFICANCE * error) or better.move in (move, None):
        return None
    return Mistake(stretch.states[index].seq + 1, move, better, loss)


def loss_at(
    stretch: Stretch, index: int, judge: Judge, samples: range
) -> tuple[Advice, float, float]:
    """The coach's plan in place of a move, what the move lost, and the standard error of that.
    The move is credited with the better of the player's and the coach's continuations."""
    better = judge.advise(stretch.sight(index), samples, stretch.may_look)
    ways = [stretch.wins(moves, judge, samples) for moves in {index + 1, len(stretch.moves)}]
    return better, *min(better.wins.lead_over(wins) for wins in ways)


def _where_lost(stretch: Stretch, halfway: float, judge: Judge) -> int:
    """Binary search for the move that takes the chance below `halfway`."""
    kept, lost = 0, len(stretch.moves)
    while lost - kept > 1:
        middle = (kept + lost) // 2
        if stretch.wins(middle, judge, _SCREENING).share >= halfway:
            kept = middle
        else:
            lost = middle
    return kept


def _why_lost(mistakes: list[Mistake], chance_left: float, is_unwinnable: bool) -> Ending:
    if is_unwinnable:
        return Ending.UNWINNABLE
    if chance_left >= max([_CHANCE_WORTH_PLAYING_ON, *(mistake.loss for mistake in mistakes)]):
        return Ending.GAVE_UP
    return Ending.MISTAKE if mistakes else Ending.LUCK
