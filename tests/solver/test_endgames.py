"""The solver and `is_stuck` against a plain search. The benchmark runs many more seeds."""

from collections import Counter

import pytest

from tests.marks import full
from tests.solver.endgames import EVERY_OPTION, check_stuck, check_verdict

SEEDS = range(8 * len(EVERY_OPTION))


@pytest.mark.parametrize("count", [2 * len(EVERY_OPTION), full(len(SEEDS))])
def test_verdicts_agree_with_a_plain_search(count):
    found = Counter(map(check_verdict, range(count)))
    assert min(found["winnable"], found["unwinnable"]) > count / 5


def test_stuck_agrees_with_a_plain_search():
    found = Counter(map(check_stuck, SEEDS))
    assert min(found["stuck"], found["not stuck"]) > len(SEEDS) / 10
