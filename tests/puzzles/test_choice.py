"""The pure choice of a puzzle."""

from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise
from random import Random
from unittest.mock import patch

import pytest

from games.puzzles.rules.catalogue import catalogue
from games.puzzles.rules.choice import RECENT, daily_puzzle, next_puzzle, streak_puzzle
from games.puzzles.rules.ratings import Difficulty, Skill, skill_after
from tests.puzzles.samples import ENDING, TURN
from tests.puzzles.solving import THEMES

RATINGS = {str(n): 600 + 4 * n for n in range(400)}
SETTLED = Skill(1400, 60, 100)


@pytest.fixture(autouse=True)
def _turns_by_those_ids():
    with patch.dict(catalogue(), dict.fromkeys(RATINGS, TURN)):
        yield


def test_a_player_solves_about_two_in_three():
    rng, skill, solved = Random(1), SETTLED, []
    for _ in range(300):
        rating = RATINGS[next_puzzle(RATINGS, skill, rng)]
        solved.append(rng.random() < 1 / (1 + 10 ** ((rating - 1400) / 400)))
        skill = skill_after(skill, Difficulty(rating), solved=solved[-1])
    assert 0.6 < sum(solved) / len(solved) < 0.73


def test_newcomers_start_with_various_easy_ones():
    firsts = {RATINGS[next_puzzle(RATINGS, Skill(), Random(seed))] for seed in range(20)}
    assert len(firsts) > 8
    assert max(firsts) < 800


def test_a_newcomer_gets_an_ending_only_if_there_is_nothing_else():
    with patch.dict(catalogue(), {"0": ENDING}):
        assert next_puzzle({"0": 600, "1": 2000}, Skill(), Random(1)) == "1"
        assert next_puzzle({"0": 600, "1": 2000}, Skill(attempts=5), Random(1)) == "0"
        assert next_puzzle({"0": 600}, Skill(), Random(1)) == "0"


def test_a_theme_seldom_follows_itself():
    puzzles = {id: replace(TURN, themes=(THEMES[int(id) % 3],)) for id in RATINGS}
    rng, dealt = Random(1), []
    with patch.dict(catalogue(), puzzles):
        for _ in range(60):
            dealt.append(next_puzzle(RATINGS, SETTLED, rng, dealt[-RECENT:]))
    repeats = sum(puzzles[one].themes == puzzles[other].themes for one, other in pairwise(dealt))
    assert repeats < 10  # and 20 by chance


def test_a_streak_climbs_to_the_top_and_goes_on_there():
    rng, seen, reached = Random(1), [], 0
    for _ in range(60):
        seen.append(streak_puzzle(RATINGS, reached, seen, rng))
        reached = max(reached, RATINGS[seen[-1]])
    climb = [RATINGS[id] for id in seen[:20]]
    assert all(25 <= harder - easier <= 80 for easier, harder in pairwise(climb))
    assert len(set(seen)) == 60
    assert min(RATINGS[id] for id in seen[-10:]) >= 1800


def test_streaks_do_not_all_begin_with_a_lone_easiest_puzzle():
    ratings = RATINGS | {"lone": 300}
    assert len({streak_puzzle(ratings, 0, [], Random(seed)) for seed in range(20)}) == 4


@pytest.mark.parametrize("count", [1, 2, 50])
def test_dailies_use_up_the_middling_puzzles_before_one_comes_again(count):
    ratings, earlier = {str(n): n for n in range(count)}, []
    middling = {str(n) for n in range(int(count * 0.3), count - int(count * 0.3))}
    for days in range(2 * len(middling)):
        earlier.append(daily_puzzle(ratings, earlier, date(2026, 1, 1) + timedelta(days)))
    assert set(earlier) == middling
    assert earlier[: len(middling)] == earlier[len(middling) :]
