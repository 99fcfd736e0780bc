from hypothesis import given
from hypothesis import strategies as st

from games.rankings.rules import by_score, by_speed

# The extremes are there so that ties, and carries from one field to the next, come up often.
results = st.tuples(
    st.sampled_from([0, 51, 52]),
    st.sampled_from([-(2**21), -52, 0, 1, 2**21]),
    st.sampled_from([0, 1, 2**32 - 1]),
)


@given(results, results)
def test_boards_rank_by_cards_home_then_score_then_time(one, other):
    def key(home, score, ms):
        return home, score, -ms

    assert (by_score(*one) > by_score(*other)) == (key(*one) > key(*other))


@given(results, results)
def test_races_rank_winners_by_time_and_the_rest_by_cards_home_then_score(one, other):
    def key(home, score, ms):
        return home, -ms if home == 52 else score

    assert (by_speed(*one) > by_speed(*other)) == (key(*one) > key(*other))


def test_a_merit_is_the_number_that_standings_have_stored():
    assert by_score(52, 700, 9000) == 1_873_500_451_463_224_536
