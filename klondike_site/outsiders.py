"""Applies accounts/access.py to every route: a private site, and access that has lapsed."""

import re
from datetime import timedelta
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext
from rest_framework.exceptions import AuthenticationFailed

from accounts.access import LAPSED, PAGES_ASK_EARLY_BY, reason_to_refuse
from accounts.authentication import TokenAuthentication
from games.common.errors import DATABASE_AWAY
from klondike_site.views import server_error
from siteconfig.current import site

_FOR_ANYONE = re.compile(
    r"""
    /accounts/(login|logout|inactive|signup|invitation|confirm-email|password/reset|oidc)/
    | /(language|privacy|terms|contact|jsi18n|logo)/ | /(healthz|metrics|manifest\.json)$
    | /(offline/|service-worker\.js)$  # which are the same for everyone
    | /walls/  # whose secret address an organiser has chosen to share
    """,
    re.VERBOSE,
)
_FOR_SCRIPTS = ("/api/v1/", "/guest/", "/offline/player/", "/preferences/")


class AccessMiddleware(MiddlewareMixin):
    """A route is closed unless it is listed above."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        try:
            return _refusal(request)
        except DATABASE_AWAY:  # or Django would log a traceback for each request
            return server_error(request)


def _refusal(request: HttpRequest) -> HttpResponse | None:
    if _FOR_ANYONE.match(request.path) or not (config := site()).is_restricted:
        return None
    if request.path.startswith(_FOR_SCRIPTS):
        if reason := reason_to_refuse(_caller(request), config):
            body = {"code": "unauthorized", "message": gettext(reason)}
            headers = {"WWW-Authenticate": "Token", "Access-Control-Allow-Origin": "*"}
            return JsonResponse(body, status=401, headers=headers)
    else:
        early_by = PAGES_ASK_EARLY_BY if request.method == "GET" else timedelta()
        if reason := reason_to_refuse(request.user, config, early_by):
            page = "renew_access" if reason == LAPSED else "account_login"
            return redirect_to_login(request.get_full_path(), page)
    return None


def _caller(request: Any) -> object:
    """As the route will see it: the API takes a token before a cookie, and the rest a cookie."""
    try:
        found = request.path.startswith("/api/") and TokenAuthentication().authenticate(request)
    except AuthenticationFailed:
        return AnonymousUser()
    return found[0] if found else request.user
