"""Gives every API error the same shape: a code for programs and a message for players."""

from typing import Any

from django.utils.translation import gettext
from rest_framework.exceptions import NotAuthenticated, PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import exception_handler

from accounts.authentication import LOGGED_OUT
from games.common import metrics
from games.common.errors import EXPECTED, refusal_for
from games.common.reasons import Reason

_CODES = {400: "malformed", 401: "unauthorized", 403: "forbidden", 404: "not_found"}


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, EXPECTED):
        status, code, message, seconds = refusal_for(error)
        wait = {"Retry-After": str(seconds)} if seconds else None
        return Response({"code": code, "message": message}, status, headers=wait)
    response = exception_handler(error, context)
    if response is not None:
        detail = response.data["detail"]
        code = _CODES.get(response.status_code, detail.code)
        metrics.refusals.labels(code).inc()
        response.data = {
            "code": code,
            "message": _reworded(error, context["request"]) or str(detail),
        }
    return response


def _reworded(error: Exception, request: Request) -> str | None:
    """Our words for those of REST framework's refusals that can reach a player."""
    is_page = "X-CSRFToken" in request.headers
    if isinstance(error, NotAuthenticated):
        return gettext(LOGGED_OUT if is_page else Reason.NOT_LOGGED_IN)
    if isinstance(error, PermissionDenied):  # only the CSRF check raises it
        return gettext("This page has expired. Reload it and try again. This site needs cookies.")
    return None
