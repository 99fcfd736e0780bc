"""Limits on how often one caller may do a thing, counted in Django's cache."""

import math
import time
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache

from admission.budgets import Client
from games.common.errors import TooManyError
from games.common.reasons import Reason
from games.engine.errors import Phrase


class Rate(NamedTuple):
    name: str
    most: int
    seconds: int
    refusal: str

    def spend(self, caller: object) -> None:
        """Counts one use, or raises TooManyError."""
        if not settings.RATE_LIMITS:
            return
        window, elapsed = divmod(time.time(), self.seconds)
        key = f"rate:{self.name}:{caller}:{window}"
        try:
            used = 1 if cache.add(key, 1, 2 * self.seconds) else cache.incr(key)
        except ValueError:  # Redis came or went between the two
            used = 1
        if used > self.most:
            raise _too_many(self.refusal, math.ceil(self.seconds - elapsed))


def require_budget(client: Client) -> None:
    if wait := client.budget.refused_for:
        raise _too_many(Reason.OVERSPENT, wait)


def _too_many(cause: str, wait: int) -> TooManyError:
    return TooManyError(Reason.RATE_LIMITED, wait, cause=[Phrase(cause)], seconds=wait)


# Each is far above real play. One that goes by address admits a whole office.
new_games = Rate("games", 600, 600, Reason.MANY_GAMES)
downloads = Rate("downloads", 120, 600, Reason.MANY_DOWNLOADS)
