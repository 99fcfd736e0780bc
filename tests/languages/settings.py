"""The real settings, with the pseudo-language added."""

import os

from klondike_site.settings import *  # noqa: F403

LANGUAGES = [("en", "English"), ("ru", "Pseudo")]
LOCALE_PATHS = [os.environ["TEST_LOCALE_PATH"]]
