"""What each of a player's decisions did to their chance. All searching is left to a `Judge`, in
short calls, so the server can run this and send those calls to a solver process."""

from typing import NamedTuple, Protocol, Self

from games.engine import Move, Sight
from games.solver.coach.findings import Line
from games.solver.coach.judging.stretches import Stretch


class Judge(Protocol):
    """As the functions of `games.solver.coach.advice`."""

    def best_line(self, sight: Sight) -> Line: ...

    def chance_after(self, sight: Sight, move: Move) -> float: ...


class Choice(NamedTuple):
    """The two ends of a stretch. Unlike the stretch, it is small however long that is."""

    first: Sight
    last: Sight  # before the move that showed a card, if one did
    showing: Move | None

    @classmethod
    def of(cls, stretch: Stretch) -> Self:
        if stretch.shows_a_card:
            return cls(stretch.sight(0), stretch.sight(-2), stretch.moves[-1])
        return cls(stretch.sight(0), stretch.sight(-1), None)

    def chance_kept(self, judge: Judge) -> float:
        if self.showing is None:
            return judge.best_line(self.last).chance
        return judge.chance_after(self.last, self.showing)


class Decision(NamedTuple):
    chance: float  # by the coach's line
    kept: float  # by the player's, before the new card is known

    @property
    def loss(self) -> float:
        return max(0, self.chance - self.kept)


def judged(choice: Choice, judge: Judge) -> Decision:
    return Decision(judge.best_line(choice.first).chance, choice.chance_kept(judge))
