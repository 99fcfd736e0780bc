"""Proves each position of each lesson, and what is said about it, through the engine."""

import re
from itertools import pairwise

import pytest

from benchmarks.lessons import novice
from games.engine import CARDS, UNSEEN, Action, State, numbered, parse_move
from games.engine.cards import RANK, SUIT, fits_on
from games.puzzles.rules.lessons.course import FIRST_DEAL, FIRST_RULES, LESSONS, STRATEGY
from games.puzzles.rules.lessons.lesson import Aim
from games.puzzles.rules.lessons.sentences import Teaches
from games.solver.coach.judging.causes import Harm
from games.solver.coach.judging.themes import Theme
from tests.puzzles.lessons import claims
from tests.server import ROOT
from tests.solver import causes

EXERCISES = {
    f"{slug}-{number}": exercise
    for slug, lesson in LESSONS.items()
    for number, exercise in enumerate(lesson.exercises, 1)
}
each_exercise = pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)


def sentences_of(exercise):
    return [*exercise.task, *exercise.praise, *exercise.traps.values()]


@each_exercise
def test_a_position_holds_together_and_its_solution_is_the_shortest(exercise):
    board = exercise.board
    shown = [*board.stock, *board.waste, *(card for _, up in board.tableau for card in up)]
    home = [card for card in CARDS if RANK[card] <= board.foundations[SUIT[card]]]
    cards = [*shown, *home, *exercise.turns_up]
    assert len(exercise.turns_up) == 7 or not board.face_down
    assert sorted(cards) == sorted(set(cards) & set(CARDS))
    for dealt_down, (down, up) in enumerate(board.tableau):
        assert down == (UNSEEN,) * len(down)
        assert len(down) <= dealt_down
        assert all(fits_on(card, other) for other, card in pairwise(up))

    *_, last_but_one, last = claims.boards_along(exercise)
    if exercise.aim is Aim.TURN:
        assert last.face_down < last_but_one.face_down == board.face_down
        assert claims.fewest_to_turn(board, exercise.rules) == exercise.card_moves


@each_exercise
def test_what_is_said_of_a_position_is_true(exercise):
    for sentence in sentences_of(exercise):
        if sentence.reason in claims.CLAIMS:
            assert claims.CLAIMS[sentence.reason](exercise, **claims.cards_in(sentence)), sentence
        elif not isinstance(sentence.reason, Harm):  # those are checked with their moves
            assert not re.search("[♣♦♥♠]", sentence.words()), "it names a card, so add its claim"


@pytest.mark.parametrize("name", [name for name, each in EXERCISES.items() if each.traps])
def test_a_tempting_move_fails_for_the_reason_given(name):
    exercise = EXERCISES[name]
    for notation, sentence in exercise.traps.items():
        move, rules = parse_move(notation), exercise.rules
        before = State(rules, exercise.board, 0, frozenset(CARDS))
        if move is not Action.DRAW and move.card in claims.row(exercise):
            before = causes.comes_up(before, move.card)[0]
        after = before.play(move)
        if exercise.aim is Aim.TURN:
            assert after.board.face_down == before.board.face_down
            assert claims.fewest_to_turn(after.board, rules) is None
        if isinstance(sentence.reason, Harm):
            _, holds = causes.CLAIMS[sentence.reason]
            assert holds(before, move, after, *claims.cards_in(sentence).values())


def test_no_sentence_is_left_unused():
    used = {each.reason for exercise in EXERCISES.values() for each in sentences_of(exercise)}
    assert set(Teaches) <= used


def test_each_lesson_shows_an_idea_first_and_ends_without_help():
    for lesson in LESSONS.values():
        assert lesson.exercises[0].is_guided
        assert not lesson.exercises[-1].is_guided


def test_every_mistake_that_a_move_can_be_has_a_lesson():
    taught = {theme for lesson in STRATEGY for theme in lesson.themes}
    assert set(Theme) - taught == {Theme.GAVE_UP, Theme.OTHER}


def test_a_lesson_gives_the_tip_of_each_of_its_themes():
    for lesson in STRATEGY:
        said = {each.reason for exercise in lesson.exercises for each in exercise.praise}
        assert {theme.description for theme in lesson.themes} <= said


def test_only_an_ace_can_lie_on_a_two_and_it_can_go_home_instead():
    empty = EXERCISES["foundations-1"].board
    low = [card for card in CARDS if RANK[card] <= 2]
    assert all(empty.can_go_home(c) for other in low for c in CARDS if fits_on(c, other))


def test_the_figures_that_a_lesson_quotes_are_those_in_the_docs():
    [quoted] = [s for x in EXERCISES.values() for s in x.praise if s.reason is Teaches.DEEPEST_PAYS]
    docs = (ROOT / "docs/puzzles.md").read_text(encoding="utf-8")
    for name, habit in ("before", novice.Habit.TURN_FIRST), ("after", novice.Habit.DEEPEST_FIRST):
        [share] = re.findall(rf"{habit} \| ([\d.]+)%", docs)
        assert quoted.params[name] == round(float(share))


def test_careless_play_wins_the_first_game():
    assert FIRST_RULES == novice.RULES
    assert all(novice.wins(numbered(FIRST_DEAL), seed, overlooks=0.5) for seed in range(10))
