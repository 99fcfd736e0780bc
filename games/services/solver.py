"""This server's solver processes, and the rates at which one caller may use them."""

from typing import Any

from django.conf import settings

from games.rates import Rate
from games.reasons import Reason
from games.workers.pool import Pool

pool = Pool(settings.SOLVER_PROCESSES)
searches = Rate("searches", 60, seconds=60, refusal=Reason.MANY_SEARCHES)
questions = Rate("questions", 300, seconds=60, refusal=Reason.MANY_SEARCHES)  # to the coach


def in_background(name: str, *arguments: object) -> Any:
    return pool.run(name, *arguments, in_background=True)


def coach_is_ready() -> bool:
    return pool.is_ready and bool(in_background("coach_is_ready"))
