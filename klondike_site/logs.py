"""Keeps secrets out of the log, and tracebacks for the site's own faults."""

import logging
import re

# deploy/Caddyfile has the same for the proxy's log.
_SECRET_LINK = re.compile(r"(?i)((?:key|confirm-email|invitations)(?:/|%(?:25)*2F))\S+")


class NoSecretLinks(logging.Formatter):
    """Cuts the secret from reset, confirmation and invitation links, in tracebacks too."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET_LINK.sub(r"\1REDACTED", super().format(record))


class NoTracebackForBadInput(logging.Filter):
    """Django and uvicorn attach one to a bad Host header, a 403 or a frame that isn't UTF-8."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        is_bad_frame = record.name.startswith("uvicorn") and isinstance(error, UnicodeDecodeError)
        if is_bad_frame or 400 <= getattr(record, "status_code", 0) < 500:
            record.exc_info = None
        return True
