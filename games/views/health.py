"""`/healthz` and `/readyz`, answered ahead of the host and HTTPS checks that probes fail."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from redis import RedisError

from games.services import storage
from games.solving import POOL
from games.solving.warmup import FAILED_KINDS

logger = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponse]


def answer_probes(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path == "/healthz":
            return HttpResponse("ok\n", content_type="text/plain")
        if request.path == "/readyz":
            checks = {"database": storage.database_answers(), "redis": _redis_answers()}
            report: dict[str, object] = {**checks, "solvers": sorted(POOL.warm_kinds)}
            if failed := sorted(FAILED_KINDS):
                report["failed_solvers"] = failed
            return JsonResponse(report, status=503 if failed or False in checks.values() else 200)
        return get_response(request)

    return middleware


def _redis_answers() -> bool | None:
    if not settings.REDIS_URL:
        return None
    try:
        storage.check_redis()
    except RedisError as error:
        logger.warning("Redis can't be used: %s", error)
        return False
    return True
