"""Accuracy and the search for mistakes, with a judge whose chances the test sets."""

import pytest

from games.engine import Action, Rules, State, parse_deck, parse_move
from games.solver.coach.findings import Line
from games.solver.coach.judging.analysis import MOST_MISTAKES, analyse
from games.solver.coach.judging.circles import circles_in
from games.solver.coach.judging.decisions import Choice, judged
from games.solver.coach.judging.stretches import stretches_of
from tests.decks import HOPELESS, arranged

# 7H may cross between the eights for ever. The stock starts with five cards that can go home.
CROSSING = arranged("7H", "8S", "8C", "KS", "KD", "KH", "KC", stock="AS 2S 3S 4S 5S")
THERE_AND_BACK = ["7H>3", "7H>2"]


class Judge:
    """Its line is a draw, while there is a chance. That depends on how many cards are home."""

    def __init__(self, *chances):
        self.chances, self.calls = chances, 0

    def best_line(self, sight):
        chance = self.chance_after(sight, None)
        return Line((Action.DRAW,) if chance else (), chance)

    def chance_after(self, sight, _):
        self.calls += 1
        return self.chances[min(sight.board.home, len(self.chances) - 1)]


def game(*moves, deck=CROSSING):
    return State.start(parse_deck(deck), Rules()), [parse_move(move) for move in moves]


def analysed(judge, *moves, deck=CROSSING, copied=0):
    return analyse(*game(*moves, deck=deck), judge, False, copied)


@pytest.mark.parametrize("draws", [1, 5, 24])
def test_a_blunder_that_loses_at_once_leaves_60_however_short_the_game(draws):
    back_to_the_ace = "D" * (25 - draws + 1) if draws > 1 else ""
    found = analysed(Judge(0.9, 0), *"D" * draws, *back_to_the_ace, "AS>F", "R")
    assert 65 < found.accuracy < 90
    assert ([str(each.move) for each in found.mistakes], found.ending) == (["AS>F"], "mistake")


def test_a_loss_is_weighed_against_the_chance_that_there_was():
    accuracies = [analysed(Judge(p, p - 0.05), "D", "AS>F", "X").accuracy for p in (0.1, 0.9)]
    assert accuracies[0] < accuracies[1] < 100


def test_nothing_counts_once_nothing_is_left_to_do():
    blunder, wandering = ["7H>2", *"D" * 26, "AS>F"], [*THERE_AND_BACK * 20, *"D" * 80]
    at_once, later = (analysed(Judge(0.9, 0), *blunder, *m, "R") for m in ([], wandering))
    assert later.accuracy == at_once.accuracy


def test_forced_moves_do_not_flatter():
    at_once, later = (analysed(Judge(0.5), *"D" * n, "R", deck=HOPELESS) for n in (0, 24))
    assert later.accuracy == at_once.accuracy < 100


def test_resigning_is_a_mistake_and_running_out_of_time_is_not():
    resigned, late = (analysed(Judge(0.5), "D", end) for end in "RX")
    [mistake] = resigned.mistakes
    assert (mistake.seq, mistake.move, mistake.loss) == (2, "R", 0.5)
    assert (mistake.cause.theme, resigned.ending) == ("gave_up", "gave_up")
    assert (late.mistakes, late.accuracy) == ([], 100)


def test_resigning_a_slim_chance_is_no_fault():
    found = analysed(Judge(0.05), "D", "R")
    assert (found.mistakes, found.ending, found.accuracy) == ([], "luck", 100)


def test_one_step_back_dents_accuracy_and_going_round_in_circles_sinks_it():
    once, often = (
        analysed(Judge(0.5), "7H>2", *THERE_AND_BACK * times, "X").accuracy for times in (1, 20)
    )
    assert often < 40 < 90 < once < 100


def test_circles_count_until_the_position_is_dead():
    found = analysed(Judge(0.9, 0), "D", "7H>2", *THERE_AND_BACK * 20, "AS>F", "R")
    assert found.accuracy < 40


@pytest.mark.parametrize(
    ("moves", "numbers"),
    [
        ("7H>2 7H>3", []),
        ("7H>2 7H>3 D 7H>2 7H>3", [1, 2]),
        ("7H>2 7H>3 D AS>F 7H>2 7H>3", [1]),
        ("D " * 49, []),
        ("D " * 75, [1, 2]),
        ("7H>2 7H>3 7H>2 U", []),
    ],
)
def test_a_circle_is_a_return_with_nothing_gained(moves, numbers):
    on_the_way, at_the_end = circles_in(stretches_of(*game(*moves.split()))[0])
    assert on_the_way + at_the_end == numbers


def test_the_largest_mistakes_are_named_even_within_one_stretch():
    plays = [move for rank in "A2345" for move in ("D", f"{rank}S>F")]
    found = analysed(Judge(1, 0.85, 0.73, 0.5, 0.3, 0), *"D" * 25, *plays, "R")
    assert [each.move.card for each in found.mistakes] == ["AS", "3S", "4S", "5S"]
    assert len(found.mistakes) == MOST_MISTAKES
    for each in found.mistakes:
        assert found.chances[each.seq - 1] - found.chances[each.seq] == pytest.approx(each.loss)


def test_copied_moves_are_not_judged():
    found = analysed(Judge(0.9, 0.5), "D", "AS>F", "D", "X", copied=2)
    assert (found.mistakes, found.accuracy, min(found.chances)) == ([], 100, 2)


def test_a_longer_game_costs_the_coach_hardly_more():
    short, long = Judge(0.9, 0), Judge(0.9, 0)
    for judge, times in (short, 10), (long, 640):
        analysed(judge, "D", "7H>2", *THERE_AND_BACK * times, "AS>F", "R")
    assert long.calls - short.calls <= 6  # halvings


def test_each_choice_has_its_loss():
    (*stretches, _), _ = stretches_of(*game("D", "AS>F", "D", "X"))
    choices = map(Choice.of, stretches)
    assert [judged(each, Judge(0.75, 0.5)).loss for each in choices] == [0, 0.25]
