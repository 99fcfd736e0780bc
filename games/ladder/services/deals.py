"""Keeps graded deals ready for each draw and band of ratings."""

import contextlib
import secrets
import time
from collections.abc import Collection

from django.conf import settings

from games.common.background import server_is_busy
from games.common.errors import UnavailableError
from games.common.solver_pool import coach_is_ready, in_background, solver_is_wanted
from games.engine import Rules, format_deck, shuffled
from games.engine.rules import DRAWS
from games.ladder.queries import ready_deals
from games.ladder.rules.grading import BANDS, RunJob, graded
from games.models import LadderDeal

_SECONDS_AT_A_TIME = 1


def add_deal(draw: int, wanted: Collection[range], seconds: float, run: RunJob) -> bool:
    """Shuffles until a deal suits the ladder and has a wanted rating. False if time runs out."""
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        if found := graded(shuffled(secrets.token_hex(32)), Rules(draw), run, wanted):
            LadderDeal.objects.create(
                draw=draw,
                rating=found.rating,
                difficulty=found.difficulty.value,
                deck=format_deck(found.deck),
            )
            return True
    return False


def top_up_ladder_deals() -> None:
    """A chore. It starts no search while players need the solver, or the server is busy."""
    with contextlib.suppress(UnavailableError):
        while short := {draw: bands for draw in DRAWS if (bands := _short_bands(draw))}:
            for draw, bands in short.items():
                if solver_is_wanted() or server_is_busy() or not coach_is_ready():
                    return
                add_deal(draw, bands, _SECONDS_AT_A_TIME, in_background)


def _short_bands(draw: int) -> list[range]:
    ratings = list(ready_deals(draw).values_list("rating", flat=True))
    return [band for band in BANDS if sum(r in band for r in ratings) < settings.SPARE_DEALS]
