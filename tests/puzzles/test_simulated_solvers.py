"""The benchmark's solvers, and its measure of prediction."""

from itertools import islice
from random import Random

import pytest

from benchmarks.puzzle_ratings.careers import Site
from benchmarks.puzzle_ratings.ordering import auc
from benchmarks.puzzle_ratings.solvers import DEPTHS, outcomes_of
from games.puzzles.rules.catalogue import catalogue
from tests.puzzles.samples import TURN


def test_a_solver_always_finds_a_line_within_its_depth_and_otherwise_guesses():
    outcomes = outcomes_of(TURN)
    assert 0 < sum(outcomes[1]) < len(outcomes[1])
    assert all(outcomes[TURN.card_moves])


def test_auc_is_the_chance_that_a_failed_puzzle_is_rated_above_a_solved_one():
    assert auc([(1, True), (2, True), (2, False), (3, False)]) == 3.5 / 4
    assert auc([(1, True)]) is None


@pytest.mark.full
def test_thirty_puzzles_put_the_solvers_in_order():
    rng = Random(1)
    site = Site({id: each.first_rating for id, each in catalogue().items()}, rng)

    def rating(depth):
        career = site.career(
            lambda id: rng.choice(outcomes_of(catalogue()[id])[depth]), is_trusted=False
        )
        return next(islice(career, 29, None)).rating

    ratings = list(map(rating, DEPTHS))
    assert ratings == sorted(set(ratings))
