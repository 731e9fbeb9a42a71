"""A solver job as a stream of JSON lines: progress, then the result. Hanging up cancels it."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Callable
from typing import TypeVar

from asgiref.sync import sync_to_async
from django.db import Error, connection
from django.http import StreamingHttpResponse
from django.utils import translation

from engine.contract import Json
from games.refusals import CANNOT_SAVE, Code, RequestError, say
from games.solving import Job

T = TypeVar("T")

PROGRESS_SECONDS = 0.2
IN_LINE_SECONDS = 5.0
"""A job that waits for a thread has no progress to tell, but must not seem to have died."""


def stream_job(
    job: Job[T], progress: Callable[[], Json], conclude: Callable[[T], Json]
) -> StreamingHttpResponse:
    """Streams the job's progress, then its result through `conclude`.

    `conclude` may use the database.
    """
    language = translation.get_language()
    # Not needed again, and a pooled one would otherwise be held until the stream ends.
    connection.close()

    def concluded(found: T) -> Json:
        try:
            with translation.override(language):
                return conclude(found)
        except Error as error:
            raise RequestError(Code.BUSY, CANNOT_SAVE) from error

    async def lines() -> AsyncIterator[bytes]:
        running = asyncio.create_task(job.result())
        told_at = 0.0
        try:
            while not (await asyncio.wait([running], timeout=PROGRESS_SECONDS))[0]:
                if job.used or time.monotonic() > told_at + IN_LINE_SECONDS:
                    told_at = time.monotonic()
                    yield _line({"progress": progress() | {"is_in_line": not job.used}})
            yield _line({"result": await sync_to_async(concluded)(running.result())})
        except RequestError as refusal:
            with translation.override(language):
                message = say(refusal.reason)
            yield _line({"error": message, "code": refusal.code})
        finally:
            running.cancel()

    # Compression or a proxy's buffer would hold the progress back.
    headers = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}
    return StreamingHttpResponse(lines(), content_type="application/x-ndjson", headers=headers)


def _line(value: Json) -> bytes:
    return json.dumps(value).encode() + b"\n"
