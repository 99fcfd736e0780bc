"""The real settings, with the sprint added."""

from pathlib import Path

import games
from klondike_site.settings import *  # noqa: F403
from klondike_site.settings import INSTALLED_APPS

games.__path__.append(str(Path(__file__).parent))  # as if sprint/ were in games/

INSTALLED_APPS.insert(INSTALLED_APPS.index("games.solo"), "games.sprint")  # the one line of wiring
