"""Admission control: the order in which requests get the process, and when they are refused."""

from admission.gate import (
    BusyError,
    Gate,
    GoneError,
    Priority,
    WaitingRoom,
    aside,
    give_way,
)

__all__ = [
    "MOVE_WRITER",
    "BusyError",
    "Gate",
    "GoneError",
    "Priority",
    "WaitingRoom",
    "aside",
    "give_way",
]

MOVE_WRITER = "move writer"  # the name of the thread that goes first for SQLite's write lock
