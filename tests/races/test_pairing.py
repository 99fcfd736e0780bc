from datetime import UTC, datetime, timedelta

from hypothesis import given, settings
from hypothesis import strategies as st

from games.races.rules.pairing import WaitingPlayer, pair_up

NOW = datetime(2026, 6, 10, tzinfo=UTC)


def seekers_of(rows):
    return [
        WaitingPlayer(rating, NOW - timedelta(seconds=waited), player_id, via_api)
        for player_id, (rating, waited, via_api) in enumerate(rows)
    ]


def by_brute_force(seekers):
    free, pairs = sorted(seekers, key=lambda s: (s.joined_at, s.player_id)), []
    while free:
        first = free.pop(0)
        reach = 160 + 80 * (NOW - first.joined_at).total_seconds()
        near = [
            s for s in free if s.via_api == first.via_api and abs(s.rating - first.rating) <= reach
        ]
        if near:
            rival = min(
                near,
                key=lambda s: (abs(s.rating - first.rating), s.joined_at, s.rating < first.rating),
            )
            free.remove(rival)
            pairs.append((first, rival))
    return pairs


def test_the_longest_waiting_chooses_first():
    close, closer, oldest = seekers_of([(1000, 0, False), (1040, 1, False), (1400, 5, False)])
    assert pair_up([close, closer, oldest], NOW) == [(oldest, closer)]


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.sampled_from(range(400, 1601, 40)), st.integers(0, 4), st.booleans()),
        max_size=16,
    )
)
def test_it_agrees_with_trying_every_pair(rows):
    seekers = seekers_of(rows)
    assert pair_up(seekers, NOW) == by_brute_force(seekers)


def test_a_new_rival_is_preferred_to_a_nearer_one_met_lately():
    ann, met, new = seekers_of([(1000, 9, False), (1000, 8, False), (1200, 0, False)])
    assert pair_up([ann, met, new], NOW, {0: {1}, 1: {0}}) == [(ann, new)]


def test_a_rival_met_lately_is_taken_after_five_seconds_with_nobody_new():
    ann, met = seekers_of([(1000, 4, False), (1000, 0, False)])
    rivals = {0: {1}, 1: {0}}
    assert pair_up([ann, met], NOW, rivals) == []
    assert pair_up([ann, met], NOW + timedelta(seconds=1), rivals) == [(ann, met)]
