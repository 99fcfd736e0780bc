"""Django's database sessions, read with prepared statements."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.prepared import select


class SessionStore(db.SessionStore):  # the class's name salts the signature of stored sessions
    def load(self) -> dict[str, Any]:
        for stored in select(Session, "session_key = %s", self.session_key):
            if stored.expire_date > timezone.now():
                return self.decode(stored.session_data)
        return super().load()  # which clears the unknown or expired key

    def exists(self, session_key: str) -> bool:
        return bool(select(Session, "session_key = %s", session_key))
