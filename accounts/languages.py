"""The language setting: a cookie, which an account carries between devices."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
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


class SavedLanguageMiddleware(MiddlewareMixin):
    """Applies the account's language, which may have been chosen on another device."""

    def process_request(self, request: Any) -> None:
        if request.path.startswith("/admin/"):  # our parts of it are not translated
            _activate(request, settings.LANGUAGE_CODE)
        elif request.path.startswith("/embed/"):  # shared caches keep it, so ignore the cookie
            _activate(request, "")
        elif request.method == "GET" and "text/html" in request.headers.get("Accept", ""):
            saved = getattr(request.user, "preferences", {}).get("language")
            if saved in _CHOICES and saved != _in_cookie(request):
                request.new_language = saved
                _activate(request, saved)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        language = getattr(request, "new_language", None)
        return response if language is None else _with_cookie(response, language)


def _activate(request: HttpRequest, choice: str) -> None:
    request.COOKIES[settings.LANGUAGE_COOKIE_NAME] = choice
    translation.activate(translation.get_language_from_request(request))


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
