"""Brings each language's catalogs into line with the source, and compiles them.

python -m scripts.translations

It needs GNU gettext. The compiled files are committed, so that running the site does not.
"""

import os
import re
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command
from django.utils.translation import to_locale

_NOT_FOR_PLAYERS = ["benchmarks", "bundles", "dist", "docs", "node_modules", "scripts", "tests"]


def main() -> None:
    os.chdir(Path(__file__).parent.parent)
    os.environ["DJANGO_SETTINGS_MODULE"] = "klondike_site.settings"
    django.setup()
    codes = [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
    for domain in ("django", "djangojs"):
        call_command(
            "makemessages",
            domain=domain,
            locale=[to_locale(code) for code in codes],
            ignore_patterns=_NOT_FOR_PLAYERS,
            add_location="file",
            no_obsolete=True,
            no_wrap=True,
        )
    folder = Path(settings.LOCALE_PATHS[0])
    for path in folder.glob("*/*/*.po"):  # without its date, a file changes only with the text
        text = path.read_text(encoding="utf-8")
        path.write_text(re.sub(r'"POT-Creation-Date.*\n', "", text), encoding="utf-8")
    call_command("compilemessages", ignore_patterns=[".venv", *_NOT_FOR_PLAYERS])


if __name__ == "__main__":
    main()
