"""The language setting: a cookie, which an account carries between devices."""

from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache

from accounts import services
from accounts.models import Player

_CHOICES = ("", *dict(settings.LANGUAGES))  # the first follows the browser


@never_cache
def choose(request: HttpRequest) -> HttpResponse:
    back_to = request.GET.get("next", "")
    if not (back_to.startswith("/") and url_has_allowed_host_and_scheme(back_to, None)):
        back_to = "/"
    chosen = request.POST.get("language")
    if chosen not in _CHOICES:
        context = {"languages": settings.LANGUAGES, "chosen": _in_cookie(request)}
        return render(request, "language.html", context | {"back_to": back_to})
    if isinstance(request.user, Player):
        with suppress(ValueError):  # their preferences are full, so the cookie alone keeps it
            services.change_preferences(request.user, {"language": chosen})
    return _with_cookie(redirect(back_to), str(chosen))


def apply_saved_language(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware: applies the account's language, which may have been chosen on another device."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path.startswith("/admin/"):  # our parts of it are not translated
            return _in_language(request, settings.LANGUAGE_CODE, get_response)
        if request.path.startswith("/embed/"):  # shared caches keep it, so ignore the cookie
            return _in_language(request, "", get_response)
        is_page = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
        saved = getattr(request.user, "preferences", {}).get("language") if is_page else None
        if saved not in _CHOICES or saved == _in_cookie(request):
            return get_response(request)
        return _with_cookie(_in_language(request, str(saved), get_response), str(saved))

    return middleware


def _in_language(
    request: HttpRequest, choice: str, get_response: Callable[[HttpRequest], HttpResponse]
) -> HttpResponse:
    request.COOKIES[settings.LANGUAGE_COOKIE_NAME] = choice
    translation.activate(translation.get_language_from_request(request))
    return get_response(request)


def _in_cookie(request: HttpRequest) -> str:
    return request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")


def _with_cookie(response: HttpResponse, language: str) -> HttpResponse:
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.SESSION_COOKIE_AGE if language else 0,
        secure=settings.SESSION_COOKIE_SECURE,
        samesite="Lax",
    )
    return response
