"""Keeps a browser logged in: for as long as it visits, and across a change of password."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import (
    BACKEND_SESSION_KEY,
    HASH_SESSION_KEY,
    SESSION_KEY,
    update_session_auth_hash,
)
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.models import Session
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from accounts.models import Player
from accounts.prepared import select

_RENEWED_ON = "renewed_on"
_RENEWAL = timedelta(days=7)
_SUCCESSOR = "successor"
_SUCCESSOR_KEPT = timedelta(days=1)  # sockets recheck at once, unless Redis is down


class SessionStore(db.SessionStore):
    """Reads with prepared statements. The class's name salts the signature of stored sessions."""

    def load(self) -> dict[str, Any]:
        for stored in select(Session, "session_key = %s", self.session_key):
            if stored.expire_date > timezone.now():
                return self.decode(stored.session_data)
        return super().load()  # which clears the unknown or expired key

    def exists(self, session_key: str) -> bool:
        return bool(select(Session, "session_key = %s", session_key))


class RenewalMiddleware(MiddlewareMixin):
    """Extends a player's session and its cookie by saving it. Only weekly, or everyone who arrives
    for the new daily at midnight would cause a write."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        session, today = request.session, timezone.localdate()
        is_in_use = response.status_code < 500 and session.accessed and SESSION_KEY in session
        if is_in_use and session.get(_RENEWED_ON, "") <= str(today - _RENEWAL):
            was_modified = session.modified
            session[_RENEWED_ON] = str(today)
            try:
                session.save()
                # Idle guests are deleted. An account's `last_login` is left: reset links hash it.
                guest = Player.objects.filter(pk=session[SESSION_KEY], is_guest=True)
                guest.update(last_login=timezone.now())
            except (UpdateError, DatabaseError):  # logged out meanwhile, or the disk is full
                session.modified = was_modified
        return response


def log_in_guest(request: HttpRequest, guest: Player) -> None:
    """Django's `login` would write the session three times. It would also change the CSRF cookie,
    and so expire a login form in another tab."""
    kept = dict(request.session)
    request.session.flush()  # for a new key
    request.session.update(kept)
    request.session[SESSION_KEY] = str(guest.pk)
    request.session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    request.session[HASH_SESSION_KEY] = guest.get_session_auth_hash()
    request.session[_RENEWED_ON] = str(timezone.localdate())


def stay_logged_in(request: HttpRequest, player: Player) -> None:
    """Call it in the transaction that saves a new password, which ends every other session.

    The session gets a new key. The old one logs nobody in, but points to the new one, so that the
    sockets that this browser already has open stay authenticated."""
    old_key, request.user = request.session.session_key, player
    assert old_key  # they are logged in, if only as a guest
    update_session_auth_hash(request, player)
    request.session.save()
    Session.objects.create(
        session_key=old_key,
        session_data=request.session.encode({_SUCCESSOR: request.session.session_key}),
        expire_date=timezone.now() + _SUCCESSOR_KEPT,
    )


def latest_session(key: str | None) -> SessionStore:
    """The session with this key, or the one that `stay_logged_in` has put in its place."""
    session = SessionStore(key)
    while _SUCCESSOR in session and SESSION_KEY not in session:
        session = SessionStore(session[_SUCCESSOR])
    return session
