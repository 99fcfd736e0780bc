"""The coach's budget and answers. The server imports this, so it must not load Numba or NumPy."""

from math import sqrt
from typing import NamedTuple

from games.engine import Move
from games.engine.errors import Phrase


class Effort(NamedTuple):
    plans: int
    probes: int  # in a round
    nodes: int  # in a probe
    noise: float = 0  # the most that it misjudges a plan by, in wins


FULL_EFFORT = Effort(plans=16, probes=170, nodes=130)


class Wins(NamedTuple):
    """The shuffles in which a win was found."""

    bits: int  # one for each sample
    samples: int

    @property
    def share(self) -> float:
        return self.bits.bit_count() / self.samples

    def lead_over(self, other: "Wins") -> tuple[float, float]:
        """The difference in shares on the same shuffles, and its standard error."""
        lead = self.share - other.share
        differing = (self.bits ^ other.bits).bit_count() / self.samples
        return lead, sqrt(max(0, differing - lead**2) / self.samples)


class Line(NamedTuple):
    moves: tuple[Move, ...]  # up to the next new card; empty if nothing is worth doing
    chance: float  # how often the coach goes on to win


class Advice(NamedTuple):
    plan: tuple[Move, ...]  # up to the next new card; empty if nothing is worth doing
    reason: Phrase  # for its first move
    wins: Wins  # after the plan

    @property
    def move(self) -> Move | None:
        return self.plan[0] if self.plan else None

    @property
    def chance(self) -> float:
        """The share of the sampled shuffles of the hidden cards in which a win was found."""
        return self.wins.share
