"""The arithmetic of players' and puzzles' ratings."""

from datetime import date, timedelta
from random import Random

import pytest

from games.puzzles.rules.ratings import (
    MOST_DAILY_SHIFT,
    MOST_SHIFT,
    PROVISIONAL_ATTEMPTS,
    Difficulty,
    Skill,
    difficulty_after,
    skill_after,
)

DAY = date(2026, 6, 1)
FIRST = 1400
SETTLED = Skill(FIRST, 60, 100)


def tried(
    difficulty: Difficulty, solved: bool, day: int = 0, by: Skill = SETTLED, is_trusted: bool = True
) -> Difficulty:
    today = DAY + timedelta(day)
    return difficulty_after(
        difficulty, FIRST, by, solved=solved, is_trusted=is_trusted, today=today
    )


def change(skill: Skill, puzzle: int, solved: bool) -> int:
    return skill_after(skill, Difficulty(puzzle), solved=solved).rating - skill.rating


def test_a_lead_of_400_is_about_ten_to_one() -> None:
    assert 7 <= -change(SETTLED, FIRST - 400, False) / change(SETTLED, FIRST - 400, True) <= 12


def test_a_newcomer_moves_fast_and_is_provisional_until_enough_attempts() -> None:
    skill, changes = Skill(), []
    while skill.is_provisional:
        after = skill_after(skill, Difficulty(skill.rating), solved=skill.attempts % 2 == 0)
        skill, changes = after, [*changes, abs(after.rating - skill.rating)]
    assert len(changes) == PROVISIONAL_ATTEMPTS
    assert changes == sorted(changes, reverse=True)
    assert changes[0] > 100 > 40 > changes[-1]


def test_easy_puzzles_stop_giving_points_and_misses_stop_taking_them() -> None:
    assert change(SETTLED, FIRST - 599, True) == 1
    assert change(SETTLED, FIRST - 600, True) == change(SETTLED, FIRST - 800, True) == 0
    assert change(SETTLED, FIRST + 800, False) == -1
    assert change(Skill(100), 600, False) == 0


@pytest.mark.parametrize("solved", [True, False])
def test_guests_programs_and_new_accounts_do_not_move_a_puzzle(solved: bool) -> None:
    fresh = Difficulty(FIRST)
    assert tried(fresh, solved, is_trusted=False) == fresh
    assert tried(fresh, solved, by=Skill(FIRST, 100, PROVISIONAL_ATTEMPTS - 1)) == fresh
    assert tried(fresh, solved, by=Skill(FIRST, 100, PROVISIONAL_ATTEMPTS)) != fresh


@pytest.mark.parametrize(("solved", "sign"), [(True, -1), (False, 1)])
def test_a_crowd_moves_a_puzzle_little_in_a_day_and_never_far(solved: bool, sign: int) -> None:
    difficulty = Difficulty(FIRST)
    for _ in range(50):
        difficulty = tried(difficulty, solved)
    assert difficulty.rating == FIRST + sign * MOST_DAILY_SHIFT
    assert difficulty.sigma > 70
    for attempt in range(300):
        crowd = SETTLED._replace(rating=difficulty.rating)
        difficulty = tried(difficulty, solved, attempt // 10, crowd)
    assert difficulty.rating == FIRST + sign * MOST_SHIFT


@pytest.mark.parametrize("truth", [FIRST - 300, FIRST + 300])
def test_honest_play_corrects_a_wrong_first_rating(truth: int) -> None:
    random, difficulty = Random(1), Difficulty(FIRST)
    for attempt in range(200):
        player = SETTLED._replace(rating=difficulty.rating + random.randint(-150, 150))
        solved = random.random() < 1 / (1 + 10 ** ((truth - player.rating) / 400))
        difficulty = tried(difficulty, solved, attempt // 2, player)
    assert abs(difficulty.rating - truth) < 75
