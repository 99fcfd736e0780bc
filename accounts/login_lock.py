"""Locks an account whose password is being guessed.

allauth counts guesses for each Host header and each spelling of a name, both of which a guesser can
vary. This counts them for each account.
"""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import ratelimit
from django.http import HttpRequest

from accounts.addresses import holders_of
from accounts.models import Player, named


class LockingAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        """The counter's key includes the password's hash, so a new password lifts the lock."""
        login = credentials["username"]  # allauth passes an email address here too
        player = _find(login)
        key = f"account {player.pk} {player.password}" if player else f"unknown {login.lower()}"
        if not ratelimit.consume(request, action="guess_password", key=key):
            raise self.validation_error("too_many_login_attempts")
        # By its exact name, so that the only account tried is the one that was counted.
        name = player.username if player else ""
        user = super().authenticate(request, username=name, password=credentials["password"])
        if user:
            ratelimit.clear(request, action="guess_password", key=key)
        return user


def _find(login: str) -> Player | None:
    return named(login).first() or (next(iter(holders_of(login)), None) if "@" in login else None)
