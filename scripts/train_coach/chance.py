"""Fits the chance to the full coach's games: a logistic regression, by Newton's method."""

import json

import numpy as np
from numpy.typing import NDArray
from tqdm import trange

from games.engine import Deck, Rules, Sight, State, Status
from games.solver.blind import blind_game
from games.solver.coach.advice import coach_plan
from games.solver.coach.chance import inputs
from games.solver.coach.choice import best_plan
from games.solver.coach.findings import FULL_EFFORT
from games.solver.coach.network import WEIGHTS
from games.solver.coach.steps import steps_of
from games.solver.coach.trials import evidence_for, is_exact
from games.solver.judgement import CARELESS
from scripts.train_coach.deals import random_deck, random_rules

_TAKEN_OVER = 0.3  # the share of games that a careless player begins
_SAMPLED = 0.4  # the share of positions that are used; a game's are much alike
_RIDGE = 10


def fit_chance(name: str, games: int, random: np.random.Generator) -> None:
    terms: list[list[float]] = []
    wins: list[bool] = []
    for _ in trange(games, unit=" games"):
        state = _start(random_deck(random), random_rules(name, random), random)
        positions, is_won = _played(state, random)
        terms += positions
        wins += [is_won] * len(positions)
    weights = _regression(np.array(terms), np.array(wins))
    (WEIGHTS / f"{name}.json").write_text(json.dumps(weights.round(3).tolist()) + "\n")


def _start(deck: Deck, rules: Rules, random: np.random.Generator) -> State:
    moves = blind_game(deck, rules, 0, CARELESS) if random.random() < _TAKEN_OVER else ()
    return State.start(deck, rules).play_all(moves[: random.integers(len(moves) // 2 + 1)])


def _played(state: State, random: np.random.Generator) -> tuple[list[list[float]], bool]:
    positions = []
    while not is_exact(sight := Sight.of(state)) and not sight.can_finish:
        if not (plan := best_plan(sight, FULL_EFFORT)):
            return positions, False
        if random.random() < _SAMPLED:
            positions.append(inputs(evidence_for([plan], sight, FULL_EFFORT)[0], sight))
        state = state.play_all(steps_of(plan.moves, sight))
    while not state.is_over and (moves := coach_plan(Sight.of(state))):
        state = state.play_all(moves)
    return positions, state.status is Status.WON


def _regression(terms: NDArray[np.float64], wins: NDArray[np.bool_]) -> NDArray[np.float64]:
    weights, ridge = np.zeros(terms.shape[1]), _RIDGE * np.eye(terms.shape[1])
    for _ in range(25):
        chances = 1 / (1 + np.exp(-terms @ weights))
        curvature = (terms.T * chances * (1 - chances)) @ terms + ridge
        weights += np.linalg.solve(curvature, terms.T @ (wins - chances) - ridge @ weights)
    return weights
