"""The ASGI application: pages, static files, game sockets, and the solvers' start and stop."""

import logging
import os
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.urls import path, re_path
from servestatic import ServeStaticASGI

from klondike_site import database, tuning
from klondike_site.guards import (
    Receive,
    Send,
    plain_charsets,
    same_origin,
    small_bodies,
    turn_away,
)

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "klondike_site.settings")
pages: Any = get_asgi_application()

# These need the models, which the line above loads.
from games import metrics, push
from games.database.threads import close_connections, keep_sqlite_open
from games.events.feed import EventHub
from games.kinds import KINDS
from games.ops.housekeeping import Housekeeper
from games.play.consumer import GameConsumer
from games.races.feed import RaceHub
from games.socket.feed import Feed
from games.socket.members import MembersOnly
from games.solving.warmup import WarmUp
from games.watching.feed import WatchHub

logger = logging.getLogger(__name__)


async def lifespan(scope: Any, receive: Receive, send: Send) -> None:
    await receive()
    push.use_running_loop()
    database.shorten_waits(settings.DATABASES["default"])
    tuning.hand_back_freed_memory()
    tuning.collect_garbage_seldom()
    await keep_sqlite_open()
    warm_up, housekeeper = WarmUp(KINDS), Housekeeper()
    warm_up.start()
    if settings.CHORES:
        housekeeper.start()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    logger.info("Stopping; open tables will reconnect by themselves")
    housekeeper.stop()
    warm_up.stop()
    await close_connections()
    await send({"type": "lifespan.shutdown.complete"})


def _counted(kind: str, application: Any) -> Any:
    async def counting(scope: Any, receive: Receive, send: Send) -> None:
        with metrics.open_sockets.labels(kind).track_inprogress():
            await application(scope, receive, send)

    return counting


pages = ServeStaticASGI(pages, allow_all_origins=False, immutable_file_test=lambda path, url: True)
if settings.STATIC_ROOT.is_dir():
    pages.add_files(settings.STATIC_ROOT, prefix=settings.STATIC_URL)
if settings.PYODIDE:
    pages.add_files(settings.PYODIDE, prefix=settings.PYODIDE_URL)

nowhere: Any = turn_away
routes: Any = [
    path("ws/games/<uuid:uuid>/", _counted("game", GameConsumer.as_asgi())),
    path("ws/races/<slug:code>/", _counted("race", Feed(RaceHub))),
    path("ws/events/<slug:code>/", _counted("event", Feed(EventHub))),
    path("ws/watch/<slug:code>/", _counted("watch", Feed(WatchHub))),
    re_path("", nowhere),
]
sockets: Any = same_origin(CookieMiddleware(MembersOnly(URLRouter(routes))))
application = ProtocolTypeRouter(
    {"http": plain_charsets(small_bodies(pages)), "websocket": sockets, "lifespan": lifespan}
)
