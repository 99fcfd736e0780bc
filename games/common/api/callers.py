from rest_framework.request import Request

from accounts.models import Player


def player_of(request: Request) -> Player:
    """The caller, on a route that requires one."""
    assert isinstance(request.user, Player)
    return request.user


def rate_key(request: Request) -> object:
    """What a rate limit counts a request against: its player, or else its IP address."""
    return request.user.pk or request.META.get("REMOTE_ADDR")
