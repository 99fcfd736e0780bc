"""Decorators for the views that render pages, and who is viewing."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.models import Player
from games.common.errors import EXPECTED, NotFoundError, refusal_for


def page(
    view: Callable[..., HttpResponseBase], is_private: bool = False
) -> Callable[..., HttpResponseBase]:
    """An uncached, read-only page that sets the CSRF cookie. A refusal gives an error page."""

    @wraps(view)
    def wrapper(request: HttpRequest, **route: Any) -> HttpResponseBase:
        try:
            return view(request, **route)
        except EXPECTED as error:
            if isinstance(error, NotFoundError) and not is_private:
                raise Http404 from None
            status, _, message, _ = refusal_for(error)
            context = {"title": gettext("That did not work"), "message": message}
            back = {"back": "login"} if status in (401, 404) else {}
            return render(request, "error.html", context | back, status=status)

    return require_safe(never_cache(ensure_csrf_cookie(wrapper)))


def private_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponseBase]:
    """A page whose 404 offers a login, since it may be a member's link on another device."""
    return page(view, is_private=True)


def viewer_of(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None
