"""Limits on a socket's message rate, and on how many sockets a caller may hold in this process."""

import asyncio
import math
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from django.conf import settings

from admission.budgets import Budget, LeakyBucket
from games.common.errors import TooManyError
from games.common.reasons import Reason

MESSAGES_A_SECOND = 60
MESSAGES_AT_ONCE = 1000  # room for a whole game, resent after a reconnect
SOCKETS_A_PLAYER = 32
SOCKETS_AN_ADDRESS = 500  # for anonymous watchers, who may share an office's address
_HASTY_MESSAGES_IN_FLIGHT = 32

_open_sockets: Counter[object] = Counter()
_hasty_turns = asyncio.Semaphore(_HASTY_MESSAGES_IN_FLIGHT)


class TokenBucket:
    def __init__(self) -> None:
        self._spent = LeakyBucket(MESSAGES_A_SECOND, capacity=math.inf)

    def spend(self) -> None:
        if not settings.RATE_LIMITS:
            return
        self._spent.add(1)
        if self._spent.level > MESSAGES_AT_ONCE:
            raise TooManyError(Reason.MANY_MESSAGES, 1, most=MESSAGES_A_SECOND)


@asynccontextmanager
async def turn_among_the_hasty(budget: Budget) -> AsyncIterator[None]:
    """Messages bypass the gate. So those of callers who send faster than a person does, or who have
    just been refused, are handled a few at a time, and a person's move waits for few of them."""
    async with budget.hasty_turns, _hasty_turns:
        await asyncio.sleep(0)  # a message that is answered at once would never let go of the loop
        yield


def hold(caller: object, most: int) -> None:
    if settings.RATE_LIMITS and _open_sockets[caller] >= most:
        raise TooManyError(Reason.MANY_SOCKETS, 5, most=most)
    _open_sockets[caller] += 1


def release(caller: object) -> None:
    _open_sockets[caller] -= 1
    if not _open_sockets[caller]:
        del _open_sockets[caller]
