"""Sends a long document as it is read from the database, a batch at a time."""

from asyncio import sleep
from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.db import connection
from django.http import StreamingHttpResponse

from games import limits
from games.history.export import Part
from games.refusals import RequestError
from games.web.long_reads import long_read

STEPS_A_BATCH = 1000
PACED_SHARE = 2 / 3
"""Of an address's steps. The rest is left for its replays."""
PAUSE_SECONDS = 2.0


def stream_parts(
    parts: Iterator[Part], content_type: str, address: str, *, is_paced: bool = False
) -> StreamingHttpResponse:
    """Streams the parts. With `is_paced`, it waits to keep within the address's allowance."""

    def next_batch() -> str | None:
        """Returns the next chunk: None if it isn't ready, and an empty string at the end."""
        rate = limits.REPLAYED_STEPS
        if is_paced and rate.add(address, 0) >= PACED_SHARE * rate.most:
            return None
        texts, steps = [], 0
        try:
            with long_read(address, steps=0):
                while steps < STEPS_A_BATCH and (part := next(parts, None)):
                    texts.append(part.text)
                    steps += part.steps
        except RequestError:  # Too many are waiting for their turn.
            return None
        finally:
            # A slow reader must not keep a pooled connection from players.
            connection.close()
        if is_paced:
            rate.add(address, steps)
        return "".join(texts)

    async def batches() -> AsyncIterator[str]:
        while (text := await sync_to_async(next_batch)()) != "":
            # JSON ignores a space, which keeps a proxy from giving up on the wait.
            yield text or " " * is_paced
            if text is None:
                await sleep(PAUSE_SECONDS)

    connection.close()
    # Django gzips each part of an async stream apart, and browsers stop at the first.
    headers = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}
    return StreamingHttpResponse(batches(), content_type=content_type, headers=headers)
