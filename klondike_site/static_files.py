"""Collects and serves static files. Each has a hash in its URL, so browsers keep it for ever."""

import os
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any, BinaryIO

from django.apps import apps
from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedManifestStaticFilesStorage

_SCRIPTS = "bundles/js/"
_CHUNK_BYTES = 64 * 1024  # a slow reader holds one, besides its connection's buffer


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    keep_only_hashed_files = True
    # Django's own also follow references to source maps, which are not collected. They stop
    # at the first bracket too, and so would rewrite a url() inside a picture's data URL.
    patterns = (("*.css", (r"""(?P<matched>url\((?P<quote>['"]?)(?P<url>.*?)(?P=quote)\))""",)),)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.url: Any = cache(super().url)  # each takes 0.04 ms, and every page names several

    def hashed_name(self, name: str, *args: Any, **kwargs: Any) -> str:
        """Scripts import each other in cycles, so none can hold another's hash. They share a folder
        named by the hash of them all, in which their relative imports work unchanged."""
        if name.startswith(_SCRIPTS):
            return name.replace("/", f"/{self._scripts_hash}/", 1)
        return str(super().hashed_name(name, *args, **kwargs))

    @cached_property
    def _scripts_hash(self) -> str:
        return _hash_of_sources(_SCRIPTS)


def collect() -> None:
    """Runs collectstatic, unless no source file has changed since it last ran."""
    digest, stamp = _hash_of_sources(), Path(settings.STATIC_ROOT) / ".collected"
    if not stamp.exists() or stamp.read_text() != digest:
        call_command("collectstatic", interactive=False, clear=stamp.exists(), verbosity=0)
        stamp.write_text(digest)


def _hash_of_sources(prefix: str = "") -> str:
    digest = sha256()
    unused = apps.get_app_config("staticfiles").ignore_patterns  # type: ignore[attr-defined]
    for finder in get_finders():
        for name, storage in sorted(finder.list(unused), key=lambda found: found[0]):
            if name.startswith(prefix):
                digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    return digest.hexdigest()[:12]


def with_static_files(application: Any) -> Any:
    server = ServeStaticASGI(
        application,
        autorefresh=settings.DEBUG,
        max_age=0,
        immutable_file_test=r"[./][0-9a-f]{12}[./]",
    )
    folders = {settings.STATIC_ROOT}
    if settings.DEBUG:  # the sources, so that edits show on the next reload
        folders = {storage.location for each in get_finders() for _, storage in each.list([])}
    for folder in folders:
        server.add_files(folder, settings.STATIC_URL)

    async def serve(scope: Any, receive: Any, send: Any) -> None:
        """Offers ASGI's `zerocopysend`, without which ServeStatic starts a thread for each file."""

        async def send_file(message: dict[str, Any]) -> None:
            if message["type"] == "http.response.zerocopysend":
                with message["file"] as file:
                    await _stream(file, message["offset"], message.get("count"), send)
            else:
                await send(message)

        extensions: dict[str, Any] = {"http.response.zerocopysend": {}}
        await server({**scope, "extensions": extensions}, receive, send_file)

    return serve


async def _stream(file: BinaryIO, offset: int, count: int | None, send: Any) -> None:
    """`send` waits for a slow reader. A chunk is quick enough to read on the event loop, since the
    files are few and so in the system's cache."""
    end = os.fstat(file.fileno()).st_size if count is None else offset + count
    for start in range(offset, end or 1, _CHUNK_BYTES):  # an empty file is one empty chunk
        chunk = os.pread(file.fileno(), min(_CHUNK_BYTES, end - start), start)
        more = start + _CHUNK_BYTES < end
        await send({"type": "http.response.body", "body": chunk, "more_body": more})
