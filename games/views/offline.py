"""The offline table, and the service worker that keeps it. Neither knows who is asking."""

import json
from functools import cache
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.html import json_script
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe


@require_safe
@cache_control(no_cache=True)
def table(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_page())


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A browser installs the worker afresh when its bytes change. The page names every file by its
    hash, so the page's own hash changes with any of them, as with the language."""
    version = sha256(_page().encode()).hexdigest()[:16]
    source = Path(str(finders.find("js/offline/worker.js"))).read_text(encoding="utf-8")
    script = source.replace("{{ version }}", version)
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


def _page() -> str:
    """Rendered without the request, so that nothing personal can get into it."""
    return render_to_string("offline.html", {"section": "play", "supply": _supply()})


@cache
def _supply() -> str:
    return json_script(json.loads((files("games") / "offline_deals.json").read_bytes()), "supply")
