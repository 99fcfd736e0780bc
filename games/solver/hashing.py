"""An integer hash, also used as a stateless random number generator so that runs repeat."""

import numpy as np

from games.solver.compiling import inlined

_MULTIPLIER_1, _MULTIPLIER_2 = 0x2545F4914F6CDD1D, 0x5851F42D4C957F2D
_LOW_63_BITS = (1 << 63) - 1


@inlined
def scramble(first: int, second: int) -> int:
    """A 63-bit multiply-xorshift hash of two integers."""
    code = (_times(first, _MULTIPLIER_1) ^ second) & _LOW_63_BITS
    code = _times(code ^ code >> 29, _MULTIPLIER_2)
    code = _times(code ^ code >> 32, _MULTIPLIER_1)
    return code ^ code >> 29


@inlined
def _times(first: int, second: int) -> int:
    # Unsigned, since signed overflow is undefined in Numba: LLVM would drop the mask.
    return int(np.int64(np.multiply(np.uint64(first), np.uint64(second)))) & _LOW_63_BITS
