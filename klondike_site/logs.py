"""Keeps tracebacks for the site's own faults."""

import logging

from redis import RedisError


class NoTracebackForBadInput(logging.Filter):
    """Django and uvicorn attach one to a bad Host header, a 403 or a frame that isn't UTF-8."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        is_bad_frame = record.name.startswith("uvicorn") and isinstance(error, UnicodeDecodeError)
        if is_bad_frame or 400 <= getattr(record, "status_code", 0) < 500:
            record.exc_info = None
        return True


class NoRedisOutages(logging.Filter):
    """channels-redis logs a traceback for each second of one. Our layer says it once."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        return not (
            record.name.startswith("channels_redis") and isinstance(error, RedisError | OSError)
        )
