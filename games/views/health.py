"""`/healthz` and `/readyz`, answered ahead of the host and HTTPS checks that probes fail."""

from collections.abc import Callable

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from games.models import Deal
from games.solving import POOL
from games.solving.warmup import FAILED_KINDS

Handler = Callable[[HttpRequest], HttpResponse]


def answer_probes(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path == "/healthz":
            return HttpResponse("ok\n", content_type="text/plain")
        if request.path == "/readyz":
            checks = {"database": _database_answers(), "redis": _redis_answers()}
            solvers = {"solvers": sorted(POOL.warm_kinds), "failed_solvers": sorted(FAILED_KINDS)}
            status = 503 if False in checks.values() or solvers["failed_solvers"] else 200
            return JsonResponse(checks | solvers, status=status)
        return get_response(request)

    return middleware


def _database_answers() -> bool:
    try:
        Deal.objects.exists()
    except Error:
        return False
    return True


def _redis_answers() -> bool | None:
    if not settings.REDIS_URL:
        return None
    try:
        with Redis.from_url(
            settings.REDIS_URL,
            socket_timeout=1,
            socket_connect_timeout=1,
            retry=Retry(NoBackoff(), 0),
        ) as redis:
            return bool(redis.ping())
    except RedisError:
        return False
