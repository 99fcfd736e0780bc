"""The value network: from a position's features, one hidden layer predicts how the game will end.

There is one for each draw, with and without a limit on recycles. `scripts/train_coach/` makes them.
"""

from functools import cache
from math import exp
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine import Rules
from games.solver.coach.search.features import MOST_ACTIVE, Rows, describe
from games.solver.compiling import compiled, inlined
from games.solver.position import Layout, Position

Floats = NDArray[np.float32]

HIDDEN = 32
WEIGHTS = Path(__file__).parent / "weights"


class Network(NamedTuple):
    first: Floats  # a row of HIDDEN weights for each feature
    second: Floats  # a row for each field of Outlook: HIDDEN weights, and a bias


class Outlook(NamedTuple):
    win: float
    home: float  # the share of the cards still out that will go home
    recycles: float  # how many more there will be


class Activations(NamedTuple):
    """Room for one evaluation, since compiled code cannot allocate."""

    places: Rows
    rows: Rows
    hidden: Floats


def new_activations() -> Activations:
    return Activations(
        np.empty(52, np.int16), np.empty(MOST_ACTIVE, np.int16), np.empty(HIDDEN, np.float32)
    )


def name_for(rules: Rules) -> str:
    return f"draw-{rules.draw}" + ("" if rules.max_recycles is None else "-limited")


@cache
def network_named(name: str) -> Network:
    with np.load(WEIGHTS / f"{name}.npz") as saved:
        return Network(*(saved[field].astype(np.float32) for field in Network._fields))


@compiled
def outlook_of(
    network: Network, layout: Layout, position: Position, unseen: int, room: Activations
) -> Outlook:
    size = describe(layout, position, unseen, room.places, room.rows)
    return forward(network, room.rows, size, room.hidden)


@inlined
def forward(network: Network, rows: Rows, size: int, hidden: Floats) -> Outlook:
    first, second = network
    for unit in range(len(hidden)):
        hidden[unit] = 0
    for row in range(0, size - 3, 4):  # four at a time, to store the sums less often
        a, b, c, d = (
            first[rows[row]],
            first[rows[row + 1]],
            first[rows[row + 2]],
            first[rows[row + 3]],
        )
        for unit in range(len(hidden)):
            hidden[unit] += (a[unit] + b[unit]) + (c[unit] + d[unit])
    for row in range(size & ~3, size):
        a = first[rows[row]]
        for unit in range(len(hidden)):
            hidden[unit] += a[unit]
    win, home, recycles = second[0, HIDDEN], second[1, HIDDEN], second[2, HIDDEN]
    for unit in range(HIDDEN):
        active = max(hidden[unit], np.float32(0))
        win += second[0, unit] * active
        home += second[1, unit] * active
        recycles += second[2, unit] * active
    return Outlook(
        1 / (1 + exp(-np.float64(win))), 1 / (1 + exp(-np.float64(home))), np.float64(recycles)
    )
