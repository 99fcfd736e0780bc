"""Password hashers that run one at a time, and hold up no other request meanwhile.

New passwords use Argon2id, since Django's default, PBKDF2, takes far more CPU. An older PBKDF2 hash
stays until its password changes, because rehashing logs out the player's other devices.
"""

import threading
from typing import Any

from django.contrib.auth import hashers

from admission.gate import WaitingRoom

MOST_WAITING = 48

_waiting_room = WaitingRoom(MOST_WAITING)
_one_at_a_time = threading.Lock()  # hashing releases the GIL, and would take every core


class Argon2(hashers.Argon2PasswordHasher):
    """Argon2id, at the cost that OWASP recommends as a minimum."""

    time_cost, memory_cost, parallelism = 2, 19 * 1024, 1

    def encode(self, *args: Any, **kwargs: Any) -> str:
        with _waiting_room.aside(), _one_at_a_time:
            return super().encode(*args, **kwargs)

    def verify(self, *args: Any, **kwargs: Any) -> bool:
        with _waiting_room.aside(), _one_at_a_time:
            return super().verify(*args, **kwargs)


class PBKDF2(hashers.PBKDF2PasswordHasher):
    """For passwords stored by release 0.1.0. Its `verify` calls `encode`."""

    def encode(self, *args: Any, **kwargs: Any) -> str:
        with _waiting_room.aside(), _one_at_a_time:
            return super().encode(*args, **kwargs)
