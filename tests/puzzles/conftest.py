from unittest.mock import patch

import pytest

from games.models import DailyPuzzle
from games.puzzles.rules.catalogue import catalogue
from games.puzzles.services import dealing
from tests.puzzles.solving import PUZZLES


@pytest.fixture
def few_puzzles(clock):
    """Puts PUZZLES in the catalogue's place. Today's is p15."""
    DailyPuzzle.objects.create(day="2026-06-10", puzzle="p15")
    dealing._rng.seed(1)
    with patch.dict(catalogue(), PUZZLES, clear=True):
        yield catalogue()
