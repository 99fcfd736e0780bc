from numba import njit

from games.engine import Rules, numbered
from games.solver.blind import win_share
from games.solver.hashing import scramble

# The hash of 2 and each of these bits, worked out with Python's unbounded integers.
HASHES = {0: 8689341463367369590, 20: 878006233516656365, 51: 2940587505340067251}


def test_the_hash_survives_overflow_when_compiled():
    hashed = njit(lambda bit: scramble(2, 1 << bit))
    assert {bit: hashed(bit) for bit in HASHES} == HASHES
    assert {bit: scramble(2, 1 << bit) for bit in HASHES} == HASHES


def test_the_blind_players_noise_is_the_one_that_grades_and_ratings_were_set_on():
    shares = [win_share(numbered(number), Rules(draw=3)) for number in range(1, 6)]
    assert shares == [0.4, 0.005, 0.86, 0, 0.235]
