"""The chore that ends overdue games. Features run their own deadlines on `deadlines_checked`."""

from games.common.background import Chore
from games.play.services.endings import end_timed_games
from games.play.signals import deadlines_checked


def _check_deadlines() -> None:
    """On one thread, because two sweeps at once would leave moves no gap in the write lock."""
    end_timed_games()
    deadlines_checked.send(None)


timekeeper = Chore("timekeeper", _check_deadlines, 1)
