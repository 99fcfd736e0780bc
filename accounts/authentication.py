"""Who is asking: a program with a token, or a browser with a session cookie."""

from contextlib import suppress
from typing import Any, NamedTuple

import knox.auth
from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY, get_user
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext, gettext_noop
from knox.crypto import hash_token
from knox.models import AuthToken
from rest_framework.exceptions import AuthenticationFailed

from accounts.models import Player
from accounts.prepared import select
from accounts.sessions import SessionStore, latest_session
from admission.budgets import recognise

LOGGED_OUT = gettext_noop("You are no longer logged in. Reload the page, then log in or play on.")

_HOLDS_TOKEN = (
    f"is_active AND id = (SELECT user_id FROM {AuthToken._meta.db_table} WHERE digest = %s)"
)


class TokenAuthentication(knox.auth.TokenAuthentication):  # type: ignore[misc]
    def authenticate_credentials(self, token: bytes) -> Any:
        """In one query. Knox's own also looks for expired tokens, and ours never expire."""
        digest = hash_token(token.decode("latin-1"))
        for player in select(Player, _HOLDS_TOKEN, digest):
            recognise(player.pk)
            return player, digest
        raise AuthenticationFailed(gettext("Invalid token."))


class PlayerMiddleware(AuthenticationMiddleware):
    def process_request(self, request: Any) -> None:
        super().process_request(request)
        request.user = SimpleLazyObject(lambda: _user_of(request))


def _user_of(request: HttpRequest) -> Any:
    """A valid session takes one prepared query. Every other case falls back to Django."""
    session = request.session
    if SESSION_KEY in session:
        for player in select(Player, "is_active AND id = %s", int(session[SESSION_KEY])):
            proof = session.get(HASH_SESSION_KEY, "")
            if constant_time_compare(proof, player.get_session_auth_hash()):
                recognise(player.pk)
                return player
    return get_user(request)


def recognise_caller(request: HttpRequest) -> None:
    """Finds whose budget a request is charged to, when no middleware has seen it."""
    with suppress(AuthenticationFailed):
        if not TokenAuthentication().authenticate(request):
            request.session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
            _user_of(request)


class Caller(NamedTuple):
    player: Player
    via_api: bool


def identify(handshake: HttpRequest, *, again: bool = False) -> Caller | None:
    """Authenticates a socket. A bad token fails, even if the cookie is valid.

    `again` rechecks an open socket, whose session may have a new key by now."""
    try:
        if found := TokenAuthentication().authenticate(handshake):
            return Caller(found[0], via_api=True)
    except AuthenticationFailed:
        return None
    if not _is_from_our_page(handshake):
        return None
    if again:
        handshake.session = latest_session(handshake.session.session_key)
    else:
        handshake.session = SessionStore(handshake.COOKIES.get(settings.SESSION_COOKIE_NAME))
    player = _user_of(handshake)
    return Caller(player, via_api=False) if isinstance(player, Player) else None


def _is_from_our_page(handshake: HttpRequest) -> bool:
    """Browsers send our cookie from any site's page, so scheme, host and port must all match."""
    return handshake.headers.get("Origin") == f"{handshake.scheme}://{handshake.get_host()}"
