"""How much of their chance a player's decisions give away. The coach gives away almost none,
whichever of several good lines it takes, so this does not rest on matching one of them.

docs/rankings.md has where programs of several strengths fall.
"""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from games.engine import Move, State, Status
from games.ladder.rules.grading import RunJob
from games.solver.coach.judging.decisions import Choice, Decision
from games.solver.coach.judging.stretches import stretches_of

LATEST_GAMES = 10
_FEWEST_DECISIONS = 150
SUSPECT_LOSS = {1: 0.0012, 3: 0.0025}  # for each decision, by draw
_UNDECIDED = 0.05  # a game that is this close to won or lost has little to give away
MOST_LOSS = 0.1  # counted for a decision, or one blunder on purpose would hide many games of help


class Tally(NamedTuple):
    decisions: int
    loss: float  # in all, in wins

    @property
    def mean_loss(self) -> float:
        return self.loss / self.decisions

    def is_suspect(self, draw: int) -> bool:
        """For the total of a player's LATEST_GAMES."""
        return self.decisions >= _FEWEST_DECISIONS and self.mean_loss < SUSPECT_LOSS[draw]


def choices_made(start: State, log: Iterable[Move]) -> list[Choice]:
    """Those that were not forced, and the end of a lost game. There are 46 at most."""
    (*stretches, last), end = stretches_of(start, log)
    choices = [Choice.of(each) for each in stretches if not each.is_forced]
    return choices if end.status is Status.WON else [*choices, Choice.of(last)]


def judged(choice: Choice, run: RunJob) -> Decision:
    """Ending a game gives away what chance was left. Otherwise someone who made only the obvious
    opening moves, and then resigned, would look flawless."""
    chance = run("best_line", choice.first).chance
    kept = run("chance_after", choice.last, choice.showing) if choice.showing else 0
    return Decision(chance, kept)


def tally_of(decisions: Iterable[Decision]) -> Tally:
    real = [each for each in decisions if _UNDECIDED < each.chance < 1 - _UNDECIDED]
    return Tally(len(real), sum(min(each.loss, MOST_LOSS) for each in real))


def total_of(tallies: Collection[Tally]) -> Tally:
    return Tally(sum(each.decisions for each in tallies), sum(each.loss for each in tallies))
