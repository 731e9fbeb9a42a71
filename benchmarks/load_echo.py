"""The yardstick for a move: a bare Channels echo, under uvicorn with the site's options."""

import sys
from typing import Any

import uvicorn
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings


class Echo(AsyncWebsocketConsumer):
    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.send(text_data)


if __name__ == "__main__":
    settings.configure()
    application: Any = Echo.as_asgi()
    uvicorn.run(
        application,
        port=int(sys.argv[1]),
        lifespan="off",
        log_level="warning",
        ws_per_message_deflate=False,
    )
