"""What the pages share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from accounts.models import Player
from games.errors import EXPECTED, NotFoundError, refusal_for


def page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A page that shows things as they stand now, and whose script may call the API."""

    @wraps(view)
    def explained(request: HttpRequest, **route: Any) -> HttpResponse:
        try:
            return view(request, **route)
        except NotFoundError:
            raise Http404 from None
        except EXPECTED as error:
            status, _, message = refusal_for(error)
            context = {"title": gettext("That did not work"), "message": message}
            return render(request, "error.html", context, status=status)

    return require_safe(never_cache(ensure_csrf_cookie(explained)))


def viewer_of(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None
