"""What each caller has cost this process lately.

A caller is an account or, with no login, an address. The CPU time of its jobs, here and in the
general worker, is charged to its budget. One who overspends waits behind everyone else (gate.py),
and at the budget's limit is refused. docs/hosting.md gives the figures.
"""

import asyncio
import math
from collections.abc import Mapping
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import IPv6Network
from time import monotonic
from typing import Any

from django.conf import settings
from django.http import parse_cookie

# In seconds of CPU. An address's limit has room for an office that logs in at once.
SHARE_OF_A_CORE = 0.25
ALLOWANCE = 2.0
ACCOUNT_LIMIT, ADDRESS_LIMIT = 6.0, 20.0
LONGEST_REFUSAL = 10  # seconds, however much was spent
# Flat charges for the event loop's work, whose clock cannot tell one caller from another.
REQUEST_SECONDS, MESSAGE_SECONDS = 0.0005, 0.0002

# More socket messages than a person sends, in a second and in a burst.
_MESSAGES_A_SECOND, _MESSAGES_AT_ONCE = 5, 20
_HASTY_MESSAGES_IN_FLIGHT = 4
_PLAYING_SECONDS = 300  # after a move
_RECOGNISED_SECONDS = 600  # so that a revoked token soon stops spending its account's budget
MOST_CALLERS = 10_000  # the one who was seen longest ago is then forgotten


class LeakyBucket:
    """A total that drains at a steady rate. Threads that race may lose an addition, harmlessly."""

    def __init__(self, rate: float, capacity: float) -> None:
        self._rate, self._capacity = rate, capacity
        self._level, self._at = 0.0, monotonic()

    @property
    def level(self) -> float:
        return max(0.0, self._level - (monotonic() - self._at) * self._rate)

    def add(self, amount: float) -> None:
        self._level, self._at = min(self.level + amount, self._capacity), monotonic()


class Budget:
    def __init__(self, limit: float) -> None:
        self._limit = limit
        self.cpu = LeakyBucket(SHARE_OF_A_CORE, limit + LONGEST_REFUSAL * SHARE_OF_A_CORE)
        self._messages = LeakyBucket(_MESSAGES_A_SECOND, 2 * _MESSAGES_AT_ONCE)
        self.hasty_turns = asyncio.Semaphore(_HASTY_MESSAGES_IN_FLIGHT)
        self._played_at = -math.inf

    @property
    def is_overspent(self) -> bool:
        return settings.RATE_LIMITS and self.cpu.level > ALLOWANCE

    @property
    def refused_for(self) -> int:
        """The seconds until it is back within its limit."""
        excess = self.cpu.level - self._limit if settings.RATE_LIMITS else 0
        return max(0, math.ceil(excess / SHARE_OF_A_CORE))

    @property
    def is_hasty(self) -> bool:
        return settings.RATE_LIMITS and self._messages.level > _MESSAGES_AT_ONCE

    @property
    def is_playing(self) -> bool:
        return monotonic() - self._played_at < _PLAYING_SECONDS

    def count_message(self) -> None:
        self._messages.add(1)
        self.cpu.add(MESSAGE_SECONDS)

    def count_refused_message(self) -> None:
        self._messages.add(2 * _MESSAGES_AT_ONCE)

    def count_move(self) -> None:
        self._played_at = monotonic()


@dataclass(eq=False)
class Client:
    """An address with one token or cookie, or with none. A request is queued before any query, so
    it is placed by the account that its credential was last found to belong to."""

    address: str
    has_credential: bool = False
    _account: int | None = None
    _recognised_until: float = 0

    @property
    def account(self) -> int | None:
        return self._account if monotonic() < self._recognised_until else None

    @property
    def budget(self) -> Budget:
        return _budget_of(self.account or self.address)

    def recognise(self, account: int, seconds: float = _RECOGNISED_SECONDS) -> None:
        self._account, self._recognised_until = account, monotonic() + seconds


# Whom the running task or job is for. It is None for the server's own work, and for shared work.
current_client: ContextVar[Client | None] = ContextVar("current_client", default=None)


def charge(seconds: float) -> None:
    if client := current_client.get():
        client.budget.cpu.add(seconds)


def recognise(account: int) -> None:
    """Authentication calls this, for the request that it has just found to be this account's.

    An overspent account's new credentials stay on the budget that let them in. Otherwise it could
    vary its headers, and have each request admitted on a budget that is never charged."""
    client = current_client.get()
    if client is None or not client.has_credential or client.account == account:
        return
    if client._account == account or not _budget_of(account).is_overspent:
        client.recognise(account)


def count_move() -> None:
    """A move has been accepted, which shows that its caller is playing."""
    if client := current_client.get():
        client.budget.count_move()


def client_of(scope: Mapping[str, Any]) -> Client:
    headers, (address, _) = dict(scope["headers"]), scope.get("client") or ("", 0)
    cookies = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    credentials = headers.get(b"authorization"), cookies.get(settings.SESSION_COOKIE_NAME)
    # Only the hash is kept, which is small and no secret. Python seeds it at random.
    return _client(address, hash(credentials) if any(credentials) else None)


@lru_cache(MOST_CALLERS)
def _client(address: str, credential: int | None) -> Client:
    with suppress(ValueError):  # one IPv6 subscriber has a whole /64
        address = str(IPv6Network((address, 64), strict=False))
    return Client(address, has_credential=credential is not None)


@lru_cache(MOST_CALLERS)
def _budget_of(caller: int | str) -> Budget:
    return Budget(ACCOUNT_LIMIT if isinstance(caller, int) else ADDRESS_LIMIT)
