"""Tries plans on shuffles of the unseen cards. A sample's number fixes its shuffle, so plans are
compared on the same cards (common random numbers)."""

from collections.abc import Sequence

import numpy as np

from games.engine import Sight
from games.solver.blind import playout
from games.solver.coach.plans import Plan
from games.solver.coach.playout import patient_playout
from games.solver.coach.probe import Scratch, probe, scratch_for
from games.solver.coach.shuffles import Hidden, hidden_in, shuffle
from games.solver.compiling import Numbers, compiled, inlined
from games.solver.judgement import DRAW
from games.solver.masks import ALL, count
from games.solver.position import Layout, Position, drawn, encode, play

_NODES_WITH_NOTHING_HIDDEN = 20_000


class Trials:
    def __init__(self, sight: Sight, nodes: int) -> None:
        self._layout, _ = encode(sight.filled(), sight.rules)
        self._hidden = hidden_in(sight)
        self.is_exact = len(self._hidden.cards) <= 1  # the cards can lie in only one way
        self._scratch = scratch_for(_NODES_WITH_NOTHING_HIDDEN if self.is_exact else nodes)

    def probe(self, plans: Sequence[Plan], samples: range) -> Numbers:
        """The dives that it took to find a win, or 0, for each plan and sample. A plan may start
        from any position with the same unseen cards as the sight."""
        dives = np.empty((len(plans), 1 if self.is_exact else len(samples)), np.int64)
        _probe(self._layout, self._hidden, _ends(plans), samples.start, self._scratch, dives)
        return dives

    def play_blind(self, plans: Sequence[Plan], samples: range) -> Numbers:
        """The cards that a player who cannot peek sends home, for each plan and sample."""
        sent_home = np.empty((len(plans), len(samples)), np.int64)
        _play_blind(self._layout, self._hidden, _ends(plans), samples.start, sent_home)
        return sent_home


def _ends(plans: Sequence[Plan]) -> Numbers:
    return np.array([(*plan.before_last, plan.moves[-1]) for plan in plans], np.int64)


@compiled
def _probe(
    blank: Layout, hidden: Hidden, ends: Numbers, first: int, scratch: Scratch, dives: Numbers
) -> None:
    for sample in range(dives.shape[1]):
        layout, in_stock = shuffle(blank, hidden, first + sample)
        for plan in range(len(ends)):
            position = _after(layout, ends[plan], hidden.unseen, in_stock)
            dives[plan, sample] = probe(layout, position, scratch)


@compiled
def _play_blind(
    blank: Layout, hidden: Hidden, ends: Numbers, first: int, sent_home: Numbers
) -> None:
    seen = ALL ^ hidden.unseen
    for sample in range(sent_home.shape[1]):
        layout, in_stock = shuffle(blank, hidden, first + sample)
        for plan in range(len(ends)):
            position = _after(layout, ends[plan], hidden.unseen, in_stock)
            if layout.limits_recycles:
                home = playout(layout, position, seen, first + sample)
            else:
                home = patient_playout(layout, position, first + sample)
            sent_home[plan, sample] = count(home)


@inlined
def _after(layout: Layout, end: Numbers, unseen: int, in_stock: int) -> Position:
    """The position after a plan, with the unseen cards where this shuffle has put them."""
    stock, down = end[1] & ~unseen | in_stock, end[2] & ~unseen | unseen ^ in_stock
    position, last = Position(end[0], stock, down, end[3], end[4], end[5], end[6]), end[7]
    return drawn(layout, position) if last == DRAW else play(layout, position, last)
