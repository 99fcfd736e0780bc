from random import Random

import pytest

from games.engine import (
    Action,
    Board,
    Column,
    Rules,
    Scoring,
    Sight,
    State,
    legal_steps,
    parse_move,
    shuffled,
)
from games.engine.cards import CARDS
from games.solver.coach.findings import Line
from games.solver.coach.judging.causes import Harm, cause_of
from tests.solver.causes import fault_in

DRAW_1, DRAW_3, VEGAS = Rules(), Rules(draw=3), Rules(3, Scoring.VEGAS, 2)


class Judge:
    def __init__(self, chance_of=lambda _: 0.5):
        self.chance_of = chance_of

    def best_line(self, sight):
        return Line((), self.chance_of(sight))


def position(rules, columns, waste="", stock="", clubs=0):
    """A column is its cards, after a "?" if it hides any. The last hides the other cards."""
    tableau = tuple(
        Column(("??",) * ("?" in each), tuple(each.replace("?", "").split()))
        for each in columns.split("/")
    )
    tableau += (Column(),) * (7 - len(tableau))
    board = Board(tableau, tuple(stock.split()), tuple(waste.split()), (clubs, 0, 0, 0))
    sight = Sight(rules, board, 0, False, 0)
    return State(rules, sight.filled(), 0, frozenset(CARDS) - set(sight.unseen))


def cause(before, move, plan, judge=None):
    move, plan = parse_move(move), [parse_move(each) for each in plan.split()]
    found = cause_of(Sight.of(before), move, plan, 0.3, judge or Judge())
    assert fault_in(found, before, move) is None
    return found


FULL = "?QH / ?QD / ?JD / ?JH"  # columns that take no part


@pytest.mark.parametrize(
    ("before", "move", "plan", "theme", "sentence"),
    [
        (
            position(DRAW_1, f"?4C / ?9S / ?9C / {FULL}", "3H", clubs=3),
            "4C>F",
            "3H>1",
            "home_too_soon",
            "4♣ goes home while 3♥ still needs a card to move onto.",
        ),
        (
            position(DRAW_3, f"?3S / ?9S / ?9C / {FULL}", "5S 5C 6S 2D", "6C 8D 7C"),
            "2D>1",
            "D D D D 8D>2",
            "stock_order",
            "Taking 2♦ now means that 8♦ never comes up by drawing alone.",
        ),
        (
            position(DRAW_1, f" / ?KS / ?9C / {FULL}", "KH"),
            "KH>1",
            "KS>1",
            "wrong_king",
            "K♥ takes the only empty column, so K♠ cannot have it.",
        ),
        (
            position(DRAW_1, f"?8S / ?7D / ?2C / {FULL}", "7H"),
            "7H>1",
            "7D>1",
            "wrong_twin",
            "7♥ takes the only place in the columns for 7♦.",
        ),
        (
            position(DRAW_1, f"?8S / ?2S / ?2C / {FULL}", "7H", "??"),
            "7H>1",
            "D",
            "stock_too_soon",
            "7♥ takes the only place for the other card of its number and colour, "
            "which is still hidden.",
        ),
        (
            position(DRAW_1, f"?8S / 7D / ?2C / {FULL}", stock="??"),
            "7D>1",
            "D",
            "empty_column",
            "Moving 7♦ empties a column with no King waiting for it, and uses up the place on 8♠.",
        ),
        (
            position(DRAW_1, f"?4C / ?4S 3D / ?9C / {FULL}", "3H", clubs=3),
            "3H>1",
            "4C>F",
            "blocked_card",
            "3♥ covers 4♣, which cannot go home until 3♥ moves on.",
        ),
        (
            position(DRAW_3, f"?8S / ?2S / ?2C / {FULL}", "5S 7H", "5C 6S 6C"),
            "D",
            "7H>1",
            "missed_move",
            "This draw passes over 7♥, and drawing alone never brings it back.",
        ),
        (
            position(VEGAS, f"?8S / ?2S / ?2C / {FULL}", "5S 4S 7H", "5C 6S 6C"),
            "D",
            "7H>1",
            "missed_move",
            "This draw passes over 7♥, and getting back to it uses up a recycle.",
        ),
    ],
)
def test_a_cause_says_what_the_move_did(before, move, plan, theme, sentence):
    found = cause(before, move, plan)
    assert (found.theme, found.sentence.words()) == (theme, sentence)


def test_a_column_is_not_emptied_for_nothing_if_a_king_waits():
    before = position(DRAW_1, f"?8S / 7D / ?KC / {FULL}", stock="??")
    assert cause(before, "7D>1", "D").theme != "empty_column"


@pytest.mark.parametrize(
    ("chance_of", "harm", "cards"),
    [
        (
            lambda sight: sight.rules.draw == 1 and "2D" in sight.board.waste,
            Harm.PLACE_TAKEN_HIDDEN,
            ("2D",),
        ),
        (lambda sight: float(sight.board.stock[2] == "8D"), Harm.NEVER_UP, ("2D", "8D")),
        (lambda sight: 0.5, Harm.REORDERS, ("2D",)),
    ],
    ids=["it loses in draw 1 too", "one card back in step mends it", "neither"],
)
def test_a_counterfactual_chooses_between_facts(chance_of, harm, cards):
    before = position(DRAW_3, f"?3S / ?9S / ?9C / {FULL}", "5S 5C 6S 2D", "6C 8D 7C")
    found = cause(before, "2D>1", "D", Judge(chance_of))
    assert (found.sentence.reason, found.cards) == (harm, cards)


def test_a_false_cause_would_be_noticed():
    true = position(DRAW_1, f"?8S / ?7D / ?2C / {FULL}", "7H")
    found, move = cause(true, "7H>1", "7D>1"), parse_move("7H>1")
    assert fault_in(found, position(DRAW_1, f"?8S / ?7D / ?8C / {FULL}", "7H"), move)
    assert fault_in(found, position(DRAW_1, f"?8S / ?2S / ?2C / {FULL}", "7H"), move)


@pytest.mark.slow
def test_every_cause_is_true_whatever_the_move_and_the_plan():
    random, said = Random(1), set()
    judge = Judge(lambda _: random.random())

    def any_move(state):
        return random.choice(list(legal_steps(state.board, state.rules)) or [Action.RESIGN])

    for number, rules in enumerate([DRAW_1, DRAW_3, VEGAS] * 20):
        state = State.start(shuffled(f"causes {number}"), rules)
        while state.seq < 120 and (move := any_move(state)) is not Action.RESIGN:
            plan, end = [], state
            while len(plan) < 8 and end.seen == state.seen and not end.is_over:
                plan.append(any_move(end))
                end = end.play(plan[-1])
            found = cause_of(Sight.of(state), move, plan, 0.3, judge)
            assert fault_in(found, state, move) is None, (number, state.seq)
            said.add(found.sentence.reason)
            state = state.play(move)
    assert said == set(Harm) - {Harm.RESIGNED}
