"""Admission control: the order in which requests get the process, and when they are refused."""

from admission.gate import BusyError, Gate, GoneError, Priority, aside, giving_way

__all__ = ["BusyError", "Gate", "GoneError", "Priority", "aside", "giving_way"]
