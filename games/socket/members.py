"""Members-only mode for sockets. It stands before the router, so no route can be left open."""

from typing import Any

from channels.middleware import BaseMiddleware
from django.conf import settings

from games import policy, sessions
from games.database.threads import in_database
from games.refusals import RequestError


class MembersOnly(BaseMiddleware):
    async def __call__(self, scope: Any, receive: Any, send: Any) -> Any:
        if not settings.MEMBERS_ONLY or await _is_member(scope["cookies"]):
            return await super().__call__(scope, receive, send)
        await receive()
        await send({"type": "websocket.close"})
        return None


async def _is_member(cookies: dict[str, str]) -> bool:
    try:
        player = await in_database(
            sessions.player_of, cookies.get(settings.SESSION_COOKIE_NAME, "")
        )
    except RequestError:
        return False
    return policy.may_enter(player)
