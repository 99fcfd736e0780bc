"""Static files get a hash in their name, so browsers can keep them for ever."""

from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from servestatic import ServeStaticASGI
from servestatic.storage import CompressedManifestStaticFilesStorage

_UNUSED = ["redoc"]  # a second API browser, which comes packaged with the one that we serve


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.url: Any = cache(super().url)  # each takes 0.04 ms, and every page names several


def collect() -> None:
    """Runs collectstatic, unless no source file has changed since it last ran."""
    digest = sha256()
    for finder in get_finders():
        for name, storage in sorted(finder.list(_UNUSED), key=lambda found: found[0]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    stamp = Path(settings.STATIC_ROOT) / ".collected"
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        call_command(
            "collectstatic",
            interactive=False,
            clear=stamp.exists(),
            ignore_patterns=_UNUSED,
            verbosity=0,
        )
        stamp.write_text(digest.hexdigest())


def with_static_files(application: Any) -> Any:
    server = ServeStaticASGI(
        application,
        autorefresh=settings.DEBUG,
        max_age=0,
        immutable_file_test=r"\.[0-9a-f]{12}\.\w+$",
    )
    server.add_files(settings.STATIC_ROOT, settings.STATIC_URL)
    if settings.DEBUG:  # edits show on the next reload
        server.add_files(settings.STATICFILES_DIRS[0], settings.STATIC_URL)

    async def serve(scope: Any, receive: Any, send: Any) -> None:
        """Offers ASGI's `pathsend`, without which ServeStatic starts a thread for every file."""

        async def send_file(message: dict[str, Any]) -> None:
            if message["type"] == "http.response.pathsend":
                message = {"type": "http.response.body", "body": _read(message["path"])}
            await send(message)

        await server({**scope, "extensions": {"http.response.pathsend": {}}}, receive, send_file)

    return serve


def _read(path: str) -> bytes:
    """Quick enough for the event loop: the files are small, and in the system's cache."""
    return Path(path).read_bytes()
