"""Has glibc give large blocks back to the system when they are freed.

By default, once it has freed one, it keeps blocks of up to 32 MB for reuse, in each thread's arena.
A password's hash takes 19 MB, and the longest race's replay 10 MB for each copy.
"""

import ctypes
import platform

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from malloc.h
_LARGE = 1024 * 1024


def return_large_blocks() -> None:
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, _LARGE)
        libc.mallopt(_M_TRIM_THRESHOLD, 2 * _LARGE)  # in the ratio that glibc keeps
