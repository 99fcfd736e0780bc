"""The two decorators that compile a function with Numba."""

from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numpy as np
from numba import njit
from numba.extending import register_jitable
from numpy.typing import NDArray

Function = TypeVar("Function", bound=Callable[..., Any])
Numbers: TypeAlias = NDArray[np.int64]

_NO_REFCOUNTS: dict[str, Any] = {"_nrt": False}
_SOURCES = [path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py"))]
_COMPILED = [source for source in _SOURCES if b"games.solver.compiling" in source]
_FINGERPRINT = sha256(b"".join(_COMPILED)).hexdigest()[:12]


def compiled(function: Function) -> Function:
    """Compiles a function that Python calls. Reference counting is off to keep the hot loops fast,
    so the function cannot allocate arrays: the caller supplies them."""
    # Numba does not invalidate its cache when a callee in another file changes. Cache files are
    # named after the function, so a hash of every file that uses these decorators is in the name.
    function.__qualname__ += f"_{_FINGERPRINT}"
    return cast(Function, njit(cache=True, nogil=True, **_NO_REFCOUNTS)(function))


def inlined(function: Function) -> Function:
    """Lets compiled functions call this one. Called from Python, it stays plain Python."""
    register_jitable(forceinline=True, **_NO_REFCOUNTS)(function)
    return function
