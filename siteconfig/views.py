from functools import lru_cache
from io import BytesIO

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from siteconfig import logos
from siteconfig.markdown import as_html
from siteconfig.models import Page, Settings


@require_safe
def page(request: HttpRequest, kind: str) -> HttpResponse:
    versions = Page.objects.filter(kind=kind).order_by("pk")
    found = versions.filter(language=get_language()).first() or versions.first()
    if found is None:
        raise Http404
    return render(request, "own_page.html", {"page": found, "html": as_html(found.text)})


@require_safe
def logo(request: HttpRequest, digest: str, size: int) -> HttpResponse:
    if size not in logos.SIZES:
        raise Http404
    for_ever = {"Cache-Control": "public, max-age=31536000, immutable"}
    return HttpResponse(_scaled(digest, size), content_type="image/png", headers=for_ever)


@lru_cache(len(logos.SIZES))
def _scaled(digest: str, size: int) -> bytes:
    return logos.squared(BytesIO(get_object_or_404(Settings, logo_digest=digest).logo), size)
