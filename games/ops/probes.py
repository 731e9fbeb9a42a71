"""`/healthz`, `/readyz` and `/metrics`, ahead of the host and HTTPS checks that probes fail."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from redis import RedisError

from games import metrics
from games.database import health
from games.ops.gauges import SiteGauges
from games.solving import POOL
from games.solving.warmup import FAILED_KINDS

logger = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponse]


def answer_probes(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path == "/healthz":
            return HttpResponse("ok\n", content_type="text/plain")
        if request.path == "/readyz":
            checks = {"database": health.database_answers(), "redis": _redis_answers()}
            report: dict[str, object] = {**checks, "solvers": sorted(POOL.warm_kinds)}
            if failed := sorted(FAILED_KINDS):
                report["failed_solvers"] = failed
            return JsonResponse(report, status=503 if failed or False in checks.values() else 200)
        if request.path == "/metrics" and settings.METRICS_TOKEN:
            return _metrics(request)
        return get_response(request)

    return middleware


def _metrics(request: HttpRequest) -> HttpResponse:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not constant_time_compare(
        token.strip(), settings.METRICS_TOKEN
    ):
        problem = "Send the header “Authorization: Bearer <KLONDIKE_METRICS_TOKEN>”.\n"
        headers = {"WWW-Authenticate": "Bearer", "Content-Type": "text/plain; charset=utf-8"}
        return HttpResponse(problem, status=401, headers=headers)
    text = generate_latest(metrics.counted())
    try:
        text += generate_latest(SiteGauges())
    except Error as error:  # The rest matters most during an outage.
        logger.warning("The database's metrics are left out: %s", error)
    return HttpResponse(text, CONTENT_TYPE_PLAIN_0_0_4, headers={"Cache-Control": "no-store"})


def _redis_answers() -> bool | None:
    if not settings.REDIS_URL:
        return None
    try:
        health.check_redis()
    except RedisError as error:
        logger.warning("Redis can't be used: %s", error)
        return False
    return True
