"""Trains a network by stochastic gradient descent, on batches of its own latest games."""

from collections.abc import Sequence

import numpy as np
from numba import njit
from tqdm import trange

from games.engine import deal
from games.solver.coach.search.features import MOST_ACTIVE, ROWS
from games.solver.coach.search.network import (
    HIDDEN,
    WEIGHTS,
    Floats,
    Network,
    forward,
    network_named,
)
from games.solver.coach.search.probe import scratch_for
from games.solver.coach.search.quick import new_planner, prices_for
from games.solver.compiling import Numbers
from games.solver.position import encode
from scripts.train_coach.deals import USUAL_RULES, random_deck, random_rules
from scripts.train_coach.self_play import Examples, new_examples, record_game

_BATCH = 200  # games
_STRAYING = (0, 0.05, 0.05, 0.2)  # by turns: the share of a game's decisions that are random
_EMPHASIS = (1.0, 1.0, 0.1)  # on each field of an Outlook
_PRECISION = 1 / 1024  # saved weights are rounded, so that they compress


def train_network(
    name: str, games: int, rates: Sequence[float], is_afresh: bool, random: np.random.Generator
) -> None:
    network = _untrained(random) if is_afresh else network_named(name)
    planner, scratch = new_planner(network, USUAL_RULES[name], 8000, 100), scratch_for(1000)
    examples, paces, batches = new_examples(_BATCH), None, games // _BATCH
    progress = trange(batches, unit_scale=_BATCH, unit=" games")
    for _, rate in zip(progress, np.geomspace(rates[0], rates[1], batches), strict=True):
        size = 0
        for game in range(_BATCH):
            rules, seed = random_rules(name, random), int(random.integers(1 << 62))
            start = encode(deal(random_deck(random)), rules)
            player = planner._replace(prices=prices_for(rules))
            straying = float(_STRAYING[game % len(_STRAYING)])
            size = record_game(*start, player, scratch, examples, size, straying, seed)
        paces = _paces(examples, size) if paces is None else paces
        _learn(network, examples, random.permutation(size), np.float32(rate), paces)
    rounded = [np.round(layer / _PRECISION) * _PRECISION for layer in network]
    first, second = (layer.astype(np.float16) for layer in rounded)
    np.savez_compressed(WEIGHTS / f"{name}.npz", first=first, second=second)


def _untrained(random: np.random.Generator) -> Network:
    first, second = random.normal(0, 0.02, (ROWS, HIDDEN)), random.normal(0, 0.2, (3, HIDDEN + 1))
    return Network(first.astype(np.float32), second.astype(np.float32))


def _paces(examples: Examples, size: int) -> Floats:
    """How fast each row learns. A rare one gets few steps, so they are longer."""
    rows = examples.rows[:size][np.arange(MOST_ACTIVE) < examples.sizes[:size, None]]
    shares = np.bincount(rows, minlength=ROWS) / size
    return np.clip((10 * shares + 1e-4) ** -0.5, 0.3, 5).astype(np.float32)


@njit(fastmath=True)
def _learn(
    network: Network, examples: Examples, order: Numbers, rate: np.float32, paces: Floats
) -> None:
    """The loss is cross-entropy for the two shares, and the squared error for the recycles."""
    first, second = network
    hidden, gradient = np.empty(HIDDEN, np.float32), np.empty(HIDDEN, np.float32)
    for example in order:
        rows, size = examples.rows[example], examples.sizes[example]
        outlook = forward(network, rows, size, hidden)
        gradient[:] = 0
        for field, emphasis in enumerate(_EMPHASIS):
            error = np.float32(emphasis * (outlook[field] - examples.targets[example, field]))
            for unit in range(HIDDEN):
                gradient[unit] += error * second[field, unit] * (hidden[unit] > 0)
                second[field, unit] -= rate / 2 * error * max(hidden[unit], 0)
            second[field, HIDDEN] -= rate / 2 * error
        for row in rows[:size]:
            weights, step = first[row], rate * paces[row]
            for unit in range(len(gradient)):
                weights[unit] -= step * gradient[unit]
