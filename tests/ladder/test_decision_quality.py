import pytest

from games.engine import Rules, State, parse_deck, parse_move
from games.ladder.rules.decision_quality import choices_made, judged, tally_of
from games.solver.coach.findings import Line
from games.solver.coach.judging.decisions import Decision
from tests.decks import EASY, EASY_WIN

FLAWLESS = Decision(0.5, 0.5)


def even_chances(job, *_):
    return Line((), 0.5) if job == "best_line" else 0.5


def decisions_in(moves):
    choices = choices_made(State.start(parse_deck(EASY), Rules()), map(parse_move, moves))
    return [judged(choice, even_chances) for choice in choices]


def test_resigning_gives_the_chance_away_and_winning_does_not():
    assert decisions_in("DDR") == [FLAWLESS, FLAWLESS, Decision(0.5, 0)]
    assert set(decisions_in(EASY_WIN)) == {FLAWLESS}


def test_someone_who_only_opens_and_resigns_is_not_suspect():
    assert not tally_of(decisions_in("D" * 20 + "R") * 10).is_suspect(3)


@pytest.mark.parametrize(
    ("decisions", "is_suspect"),
    [
        pytest.param([FLAWLESS] * 150, True, id="flawless"),
        pytest.param([FLAWLESS] * 149, False, id="too few"),
        pytest.param([Decision(0.99, 0.99), Decision(0.01, 0.01)] * 150, False, id="all decided"),
        pytest.param([*[FLAWLESS] * 200, Decision(0.9, 0)], True, id="one blunder"),
        pytest.param([Decision(0.5, 0.49), Decision(0.5, 0.6)] * 150, False, id="small slips"),
    ],
)
def test_only_many_real_decisions_that_lose_next_to_nothing_are_suspect(decisions, is_suspect):
    assert tally_of(decisions).is_suspect(1) == tally_of(decisions).is_suspect(3) == is_suspect
