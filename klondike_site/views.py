"""The manifest, the health check, metrics, and errors that no app has answered."""

import os
import sys

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from games.common.errors import DATABASE_AWAY, refusal_for
from games.common.metrics import refusals
from klondike_site.context import disguise
from klondike_site.health import fault
from siteconfig.current import last_known, site


@require_safe
@cache_control(max_age=300)  # a browser asks for it with every page
def manifest(request: HttpRequest) -> HttpResponse:
    # Marked here, because makemessages does not read .json files by default.
    description = _("Solitaire, with a daily challenge and live races")
    text = render_to_string("manifest.json", {"this_site": site(), "description": description})
    return HttpResponse(text, content_type="application/manifest+json")


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    if message := fault():
        return JsonResponse({"code": "unavailable", "message": message}, status=503)
    return JsonResponse({"status": "ok"})


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    offered = request.headers.get("Authorization", "")
    if not settings.METRICS_TOKEN or not constant_time_compare(
        offered, f"Bearer {settings.METRICS_TOKEN}"
    ):
        raise Http404
    registry = REGISTRY
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:  # the sum over all workers
        registry = CollectorRegistry()
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return HttpResponse(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _("The server could not read that request.")
    if isinstance(exception, DisallowedHost):
        message = _(
            "This server does not answer to that name. Its operator can set KLONDIKE_HOSTS."
        )
    # Translators: The title of the page for a bad request. A misdeal is a mistake in dealing cards.
    return _error(request, 400, "malformed", _("Misdeal"), message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _("Your account may not open this page.")
    return _error(request, 403, "forbidden", _("Not for you"), message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = _("There is nothing at this address, or nothing that you may see.")
    return _error(request, 404, "not_found", _("No such page"), message)


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(error := sys.exception(), DATABASE_AWAY):
        refusal = refusal_for(error)
        return _error(request, refusal.status, refusal.code, _("Back in a moment"), refusal.message)
    message = _("Something went wrong on the server. Try again in a moment.")
    # Translators: The title of the page for a server error. The deck is a deck of cards.
    return _error(request, 500, "server_error", _("We dropped the deck"), message)


def _error(request: HttpRequest, status: int, code: str, title: str, message: str) -> HttpResponse:
    if request.path.startswith("/api/"):
        if status != 503:  # which is counted already
            refusals.labels(code).inc()
        return JsonResponse({"code": code, "message": message}, status=status)
    # Only a 404 is sure to have passed through the middleware, which finds who is logged in.
    context = {"title": title, "message": message, "this_site": last_known(), **disguise(request)}
    page = render_to_string("error.html", context, request if status == 404 else None)
    return HttpResponse(page, status=status)
