"""The coach's budget and answers. The server imports this, so it must not load Numba or NumPy."""

from typing import NamedTuple

from games.engine import Move
from games.engine.errors import Phrase


class Effort(NamedTuple):
    plans: int  # on the shortlist
    probes: int  # of each; with none, the network chooses alone
    nodes: int  # in a probe
    noise: float = 0  # the most that it misjudges a plan by, in wins, if recycles are unlimited


FULL_EFFORT = Effort(plans=8, probes=80, nodes=130)
APPRENTICE_EFFORT = Effort(plans=1, probes=0, nodes=0, noise=0.6)


class Line(NamedTuple):
    moves: tuple[Move, ...]  # up to the next new card; empty if nothing is worth doing
    chance: float  # how often the coach goes on to win


class Advice(NamedTuple):
    plan: tuple[Move, ...]  # the start of the line, as far as one reason holds
    reason: Phrase
    chance: float  # as in `Line`

    @property
    def move(self) -> Move | None:
        return self.plan[0] if self.plan else None
