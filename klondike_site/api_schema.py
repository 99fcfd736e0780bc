"""/api/schema/, which a process makes once for the site's name. It is always in English."""

import threading
from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer

from siteconfig.current import site

_making = threading.Lock()  # or all who ask first would each make it


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    config = site()
    with _making:
        document = _document(config.name)
    name = {"Content-Disposition": content_disposition_header(False, f"{config.slug}-api.json")}
    return HttpResponse(document, OpenApiJsonRenderer.media_type, headers=name)


@lru_cache(1)
def _document(title: str) -> bytes:
    with translation.override(settings.LANGUAGE_CODE):
        made = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
        made["info"]["title"] = title
        return bytes(OpenApiJsonRenderer().render(made, renderer_context={}))
