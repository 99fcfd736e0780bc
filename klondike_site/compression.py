"""Django's gzip middleware, with less effort for a large answer.

Django's own level takes 11 ms for a long replay's megabyte. The fastest takes a fifth of that.
"""

import gzip
import secrets
from io import BytesIO

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers

LARGE = 256 * 1024


class CompressionMiddleware(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if (
            isinstance(response, HttpResponse)
            and len(response.content) > LARGE
            and "gzip" in request.headers.get("Accept-Encoding", "")
            and not (response.has_header("Content-Encoding") or response.has_header("ETag"))
        ):
            padding = "a" * secrets.randbelow(self.max_random_bytes)  # against BREACH, as Django's
            with gzip.GzipFile(padding, "wb", 1, packed := BytesIO(), mtime=0) as file:
                file.write(response.content)
            response.content = packed.getvalue()
            response["Content-Encoding"], response["Content-Length"] = "gzip", packed.tell()
            patch_vary_headers(response, ["Accept-Encoding"])
        return super().process_response(request, response)
