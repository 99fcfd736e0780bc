"""Fits the chance to the full coach's games: a logistic regression, by Newton's method.

A result is mostly luck, which would take many games to average out. So each new card's luck, the
network's chance with that card less its mean over all that could have come, is taken off the result
(a control variate). That leaves the result's mean as it was, and removes most of its variance.
"""

import json

import numpy as np
from numpy.typing import NDArray
from tqdm import trange

from games.engine import Deck, Rules, Sight, State, Status
from games.solver.blind import blind_game
from games.solver.coach.advice import coach_plan
from games.solver.coach.findings import FULL_EFFORT, Effort
from games.solver.coach.search.chance import inputs, options_name
from games.solver.coach.search.choice import best_plan
from games.solver.coach.search.network import WEIGHTS
from games.solver.coach.search.plans import planner_for
from games.solver.coach.search.quick import WIN, best_of, value_plans
from games.solver.coach.search.steps import steps_of
from games.solver.coach.search.trials import NODES_AHEAD, PLANS_AHEAD, evidence_for, is_exact
from games.solver.judgement import CARELESS
from games.solver.masks import mask_of
from games.solver.position import encode
from scripts.train_coach.deals import random_deck, random_rules

_TAKEN_OVER = 0.3  # the share of games that a careless player begins
_SAMPLED = 0.4  # the share of positions that are used; a game's are much alike
_RIDGE = 3
_AHEAD_ALONE = Effort(plans=1, probes=0, nodes=1)


def fit_chance(name: str, games: int, random: np.random.Generator) -> None:
    examples = []
    for _ in trange(games, unit=" games"):
        examples += _played(_start(random_deck(random), _rules_for(name, random), random), random)
    terms, results = map(np.array, zip(*examples, strict=True))
    weights = _regression(terms, results)
    (WEIGHTS / f"{name}.json").write_text(json.dumps(weights.round(3).tolist()) + "\n")


def _rules_for(name: str, random: np.random.Generator) -> Rules:
    while True:
        rules = random_rules(name.replace("vegas", "limited"), random)
        if options_name(rules) == name:
            return rules


def _start(deck: Deck, rules: Rules, random: np.random.Generator) -> State:
    moves = blind_game(deck, rules, 0, CARELESS) if random.random() < _TAKEN_OVER else ()
    return State.start(deck, rules).play_all(moves[: random.integers(len(moves) // 2 + 1)])


def _played(state: State, random: np.random.Generator) -> list[tuple[list[float], float]]:
    """The inputs of some positions, each with the result less the luck that was still to come."""
    positions, luck = [], 0.0
    while not is_exact(sight := Sight.of(state)) and not sight.can_finish:
        if not (plan := best_plan(sight, FULL_EFFORT)):
            break
        if random.random() < _SAMPLED:
            positions.append((inputs(evidence_for([plan], sight, FULL_EFFORT)[0], sight), luck))
        state = state.play_all(steps_of(plan.moves, sight))
        if len(sight.unseen) > sight.rules.draw:
            [expected] = evidence_for([plan], sight, _AHEAD_ALONE, int(random.integers(1 << 40)))
            luck += _quick_chance(Sight.of(state)) - expected.ahead
    while not state.is_over and (moves := coach_plan(Sight.of(state))):
        state = state.play_all(moves)
    is_won = state.status is Status.WON
    return [(terms, is_won - (luck - so_far)) for terms, so_far in positions]


def _quick_chance(sight: Sight) -> float:
    """What `Evidence.ahead` is the mean of."""
    planner = planner_for(sight.rules, NODES_AHEAD, PLANS_AHEAD)
    start = encode(sight.filled(), sight.rules)
    found = value_plans(*start, mask_of(sight.unseen), planner, 0.0, 0)
    return float(planner.values[best_of(planner, found), WIN]) if found else 0


def _regression(terms: NDArray[np.float64], results: NDArray[np.float64]) -> NDArray[np.float64]:
    weights, ridge = np.zeros(terms.shape[1]), _RIDGE * np.eye(terms.shape[1])
    for _ in range(25):
        chances = 1 / (1 + np.exp(-terms @ weights))
        curvature = (terms.T * chances * (1 - chances)) @ terms + ridge
        weights += np.linalg.solve(curvature, terms.T @ (results - chances) - ridge @ weights)
    return weights
