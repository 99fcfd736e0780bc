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
# Marks a choice made without an account. It replaces that of an account that logs in meanwhile.
_JUST_CHOSEN, _JUST_CHOSEN_SECONDS = "klondike_language_is_new", 30 * 60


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
        _save(request.user, str(chosen))
    response = _with_cookie(redirect(back_to), str(chosen))
    if not _has_account(request):
        _set_cookie(response, _JUST_CHOSEN, "1", _JUST_CHOSEN_SECONDS)
    return response


class SavedLanguageMiddleware(MiddlewareMixin):
    """Applies the account's language, which may have been chosen on another device."""

    def process_request(self, request: Any) -> None:
        if request.path.startswith("/admin/"):  # our parts of it are not translated
            _activate(request, settings.LANGUAGE_CODE)
        elif request.path.startswith("/embed/"):  # shared caches keep it, so ignore the cookie
            _activate(request, "")
        elif request.method == "GET" and "text/html" in request.headers.get("Accept", ""):
            saved = getattr(request.user, "preferences", {}).get("language")
            if request.COOKIES.get(_JUST_CHOSEN) and _has_account(request):
                request.took_language = True
                if _in_cookie(request) in _CHOICES:
                    _save(request.user, _in_cookie(request))
            elif saved in _CHOICES and saved != _in_cookie(request):
                request.new_language = saved
                _activate(request, saved)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if hasattr(request, "took_language"):
            response.delete_cookie(_JUST_CHOSEN, samesite="Lax")
        language = getattr(request, "new_language", None)
        return response if language is None else _with_cookie(response, language)


def _has_account(request: HttpRequest) -> bool:
    return isinstance(request.user, Player) and not request.user.is_guest


def _save(player: Player, language: str) -> None:
    with suppress(ValueError):  # their preferences are full, so the cookie alone keeps it
        services.change_preferences(player, {"language": language})


def _activate(request: HttpRequest, choice: str) -> None:
    request.COOKIES[settings.LANGUAGE_COOKIE_NAME] = choice
    translation.activate(translation.get_language_from_request(request))


def _in_cookie(request: HttpRequest) -> str:
    return request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")


def _with_cookie(response: HttpResponse, language: str) -> HttpResponse:
    seconds = settings.SESSION_COOKIE_AGE if language else 0
    _set_cookie(response, settings.LANGUAGE_COOKIE_NAME, language, seconds)
    return response


def _set_cookie(response: HttpResponse, name: str, value: str, seconds: int) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, max_age=seconds, secure=secure, samesite="Lax")
