import os
import tempfile
from pathlib import Path

from django.apps import AppConfig
from django.conf import settings

from games import solver


class SiteConfig(AppConfig):
    name = "klondike_site"

    def ready(self) -> None:
        # Numba keeps compiled code beside the source, where every data folder shares it. Failing
        # that it tries the home folder, which a service seldom has, and then refuses to load.
        if not _can_write(Path(solver.__file__).with_name("__pycache__")):
            os.environ.setdefault("NUMBA_CACHE_DIR", str(settings.DATA_DIR / "solver-cache"))


def _can_write(folder: Path) -> bool:
    try:
        folder.mkdir(exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True
