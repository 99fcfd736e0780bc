import os
import tempfile
from pathlib import Path

from django.apps import AppConfig
from django.conf import settings
from django.contrib.staticfiles import apps as staticfiles

from games import solver


class StaticFilesConfig(staticfiles.StaticFilesConfig):
    """Keeps `collectstatic` from collecting what no page uses."""

    default = False
    ignore_patterns = [
        *staticfiles.StaticFilesConfig.ignore_patterns,
        *("js/*", "css/*", "img/looks/*"),  # ours, which are in bundles/
        *("*.map", "README.*", "redoc", "oauth2-redirect.*"),
        "account/js/*",  # allauth's, for a template that we do not use
        *("select2", "jquery.js", "xregexp.js"),  # the admin's: for autocompletion, and unminified
    ]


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
