from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from games.events.rules import (
    RoundScore,
    condense,
    event_scores,
    format_points,
    merit,
    numerators_without,
    round_scores,
)


def test_the_winner_gets_100_and_a_tie_splits_its_places():
    found = round_scores({"a": 3, "b": 2, "c": 2, "d": 1})
    assert {name: (s.rank, s.points) for name, s in found.items()} == {
        "a": (1, 100),
        "b": (2, 62.5),
        "c": (2, 62.5),
        "d": (4, 25),
    }


def test_a_tournament_orders_winners_by_time_and_a_league_by_score():
    quick, thorough = (52, 600, 1000), (52, 700, 9000)
    assert merit(False, *quick) > merit(False, *thorough) > merit(False, 51, 745, 1)
    assert merit(True, *thorough) > merit(True, *quick)
    assert merit(False, 9, 50, 1000) == merit(False, 9, 50, 9000)
    assert merit(True, 9, 50, 1000) > merit(True, 9, 50, 9000)


@given(
    st.lists(st.lists(st.tuples(st.integers(1, 12), st.integers(1, 12)), max_size=6), max_size=6),
    st.none() | st.integers(1, 6),
)
def test_totals_are_exact(players, best_of):
    earned = {i: [RoundScore(1, 50 * a, b) for a, b in each] for i, each in enumerate(players)}
    exact = [sum(sorted(Fraction(50 * a, b) for a, b in each)[::-1][:best_of]) for each in players]
    assert list(event_scores(earned, best_of).values()) == [
        (1 + sum(other > own for other in exact), float(own)) for own in exact
    ]


_ROUNDS = st.lists(st.dictionaries(st.integers(0, 4), st.integers(0, 3)), max_size=6)


@given(_ROUNDS, st.integers(0, 6), st.none() | st.integers(1, 7))
def test_condensed_rounds_give_the_same_totals(merits, split, best_of):
    rounds, everyone = list(map(round_scores, merits)), range(5)
    past, later = rounds[:split], rounds[split:]
    numerators = {p: [each[p].numerator if p in each else 0 for each in past] for p in everyone}
    condensed = condense(numerators, [len(each) or 1 for each in past], best_of, len(later))
    earned = {p: [each[p] for each in rounds if p in each] for p in everyone}
    assert condensed.with_rounds(everyone, later) == event_scores(earned, best_of)


@given(st.lists(st.tuples(st.integers(0, 3), st.booleans())))
def test_leaving_players_out_is_as_if_they_had_missed_the_round(players):
    whole = round_scores({i: own for i, (own, _) in enumerate(players)})
    rest = round_scores({i: own for i, (own, stays) in enumerate(players) if stays})
    found = numerators_without({i: s.numerator for i, s in whole.items()}, whole.keys() - rest)
    assert found == {i: s.numerator for i, s in rest.items()}


def test_every_half_rounds_up_exactly():
    for value in (n / 1000 for n in range(0, 20_000, 5)):
        exact = Decimal(value).quantize(Decimal("0.01"), ROUND_HALF_UP)
        assert format_points(value) == f"{exact.normalize():f}"


def test_points_are_written_as_a_browser_rounds_them():
    assert list(map(format_points, [0, 100, 200 / 3, 3.125, 62.5])) == [
        "0",
        "100",
        "66.67",
        "3.13",
        "62.5",
    ]
