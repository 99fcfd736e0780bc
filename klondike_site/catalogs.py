"""The browser's translations, served for each language at a hashed URL that can be cached."""

from functools import cache
from hashlib import sha256

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import translation
from django.views.decorators.http import require_safe
from django.views.i18n import JavaScriptCatalog


def address_of(language: str) -> str:
    return reverse("js_catalog", args=[language, _digest(language)])


@require_safe
def catalog(request: HttpRequest, language: str, digest: str) -> HttpResponse:
    if language not in dict(settings.LANGUAGES) or digest != _digest(language):
        raise Http404
    for_ever = {"Cache-Control": "public, max-age=31536000, immutable"}
    return HttpResponse(_script(language), "text/javascript; charset=utf-8", headers=for_ever)


@cache
def _script(language: str) -> bytes:
    with translation.override(language):
        return JavaScriptCatalog(packages=["klondike_site"]).get(HttpRequest()).content


@cache
def _digest(language: str) -> str:
    return sha256(_script(language)).hexdigest()[:12]
