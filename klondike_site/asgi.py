import os

import django
from django.urls import get_resolver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "klondike_site.settings")
django.setup()

# These import models, so they must wait until Django is set up.
from channels.routing import ProtocolTypeRouter  # noqa: E402

from games.common import broadcast  # noqa: E402
from games.common.background import start_chores  # noqa: E402
from games.common.features import declared  # noqa: E402
from games.routing import sockets  # noqa: E402
from klondike_site import database  # noqa: E402
from klondike_site.generated_files import with_generated_files  # noqa: E402
from klondike_site.serving.handler import Handler  # noqa: E402
from klondike_site.serving.headers import with_trimmed_headers  # noqa: E402
from klondike_site.serving.lifespan import lifespan  # noqa: E402
from klondike_site.serving.proxies import behind_proxies  # noqa: E402
from klondike_site.sqlite import statistics  # noqa: E402
from klondike_site.static_files import with_static_files  # noqa: E402

database.check_version()

_router = ProtocolTypeRouter(
    {
        "http": with_static_files(with_generated_files(Handler())),
        "websocket": sockets,
        "lifespan": lifespan,
    }
)
application = behind_proxies(with_trimmed_headers(_router))

get_resolver().check()  # loads every view now, not during the first request

# Daphne sends no lifespan events, so loading this module is what starts the background work.
if bridge := broadcast.bridge():
    bridge.start()
start_chores(*declared("chores", "chores"), *statistics.chores)
