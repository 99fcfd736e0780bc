"""Keeps forms small. Django parses any that it is sent, with or without a login, and a megabyte of
escapes or of parts takes it a large part of a second."""

from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpResponse
from django.utils.deprecation import MiddlewareMixin

from accounts.sessions import SessionStore
from klondike_site.refusals import too_large

LARGEST_FORM = 16 * 1024


class FormLimitMiddleware(MiddlewareMixin):
    """It goes outside any that reads a form, and so before the session's."""

    def process_request(self, request: Any) -> HttpResponse | None:
        is_small = int(request.META.get("CONTENT_LENGTH") or 0) <= LARGEST_FORM
        if is_small or request.path.startswith("/api/"):  # which reads only JSON
            return None
        request.session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
        is_operator = request.path.startswith("/admin/") and get_user(request).is_staff
        return None if is_operator else too_large(request)
