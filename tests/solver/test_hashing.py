from numba import njit

from games.solver.hashing import scramble

# The hash of 2 and each of these bits, worked out with Python's unbounded integers.
HASHES = {0: 8689341463367369590, 20: 878006233516656365, 51: 2940587505340067251}


def test_the_hash_survives_overflow_when_compiled():
    hashed = njit(lambda bit: scramble(2, 1 << bit))
    assert {bit: hashed(bit) for bit in HASHES} == HASHES
    assert {bit: scramble(2, 1 << bit) for bit in HASHES} == HASHES
