"""API tokens that the account page can show again after a reload, though only a hash is stored.

Such a token is derived from the site's secret, the browser's session key and a random salt. The
salt is in the page's address alone.
"""

import secrets
from datetime import timedelta

from django.utils import timezone
from django.utils.crypto import salted_hmac
from knox.crypto import hash_token
from knox.models import AuthToken
from knox.settings import CONSTANTS

from accounts.models import Player

_SHOWN_FOR = timedelta(minutes=5)


def make(player: Player, session_key: str) -> str:
    """Makes a token, and returns its salt."""
    salt = secrets.token_hex(16)
    token = _derive(session_key, salt)
    start = token[: CONSTANTS.TOKEN_KEY_LENGTH]
    AuthToken(user=player, digest=hash_token(token), token_key=start).save()
    return salt


def recall(session_key: str, salt: str) -> str | None:
    """The token that this session has just made with this salt, unless it has been revoked."""
    token = _derive(session_key, salt)
    recent = AuthToken.objects.filter(created__gt=timezone.now() - _SHOWN_FOR)
    return token if recent.filter(digest=hash_token(token)).exists() else None


def _derive(session_key: str, salt: str) -> str:
    return salted_hmac("API token", f"{session_key} {salt}", algorithm="sha256").hexdigest()
