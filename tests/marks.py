"""Splits a test's cases between the quick set, the slow set and .ci/full."""

import pytest


def slow(*values):
    """One case of a parametrized test, in the slow set."""
    return pytest.param(*values, marks=pytest.mark.slow)


def full(*values):
    """A case that only .ci/full runs, such as the full size of a sweep."""
    return pytest.param(*values, marks=pytest.mark.full)


def quick_sample(count, cases):
    """The first few cases stay in the quick set, and the rest are slow."""
    cases = [case if isinstance(case, tuple) else (case,) for case in cases]
    return [pytest.param(*case) for case in cases[:count]] + [slow(*case) for case in cases[count:]]
