from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from games.events.rules import RoundScore, event_scores, format_points, merit, round_scores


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


def test_points_are_written_as_a_browser_rounds_them():
    assert list(map(format_points, [0, 100, 200 / 3, 3.125, 62.5])) == [
        "0",
        "100",
        "66.67",
        "3.13",
        "62.5",
    ]
