"""/api/schema/, which is made once for the process. It is in English, whatever is asked for."""

import threading
from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer

_making = threading.Lock()  # or all who ask first would each make it


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    with _making:
        document = _document()
    name = {"Content-Disposition": 'inline; filename="Klondike.json"'}
    return HttpResponse(document, OpenApiJsonRenderer.media_type, headers=name)


@cache
def _document() -> bytes:
    with translation.override(settings.LANGUAGE_CODE):
        made = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
        return bytes(OpenApiJsonRenderer().render(made, renderer_context={}))
