"""What this process counts for `/metrics`."""

import os

from django.conf import settings
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, multiprocess

from games.refusals import Code

SHARED_FOLDER = "PROMETHEUS_MULTIPROC_DIR"
"""`serve` sets this variable for its workers, whose counts then go to files in that folder."""

_OWN = CollectorRegistry()
_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)

_moves = Counter("klondike_moves", "Actions saved.", registry=_OWN)
_move_seconds = Histogram(
    "klondike_move_seconds", "From an action to its reply.", buckets=_BUCKETS, registry=_OWN
)
_refusals = Counter("klondike_refusals", "Refusals, by code.", ["code"], registry=_OWN)
open_sockets = Gauge(
    "klondike_open_sockets", "Open sockets.", ["kind"], multiprocess_mode="livesum", registry=_OWN
)
solver_jobs = Gauge(
    "klondike_solver_jobs", "Solver jobs.", ["state"], multiprocess_mode="livesum", registry=_OWN
)

# A series that starts at zero can be graphed and alerted on before its first event.
for _code in Code:
    _refusals.labels(_code.value)
for _kind in ("event", "game", "race", "watch"):
    open_sockets.labels(_kind)
for _state in ("waiting", "running"):
    solver_jobs.labels(_state)


def count_move(seconds: float) -> None:
    if settings.METRICS_TOKEN:
        _moves.inc()
        _move_seconds.observe(seconds)


def count_refusal(code: Code) -> None:
    _refusals.labels(code.value).inc()


def counted() -> CollectorRegistry:
    """What all the workers of this server have counted."""
    if SHARED_FOLDER not in os.environ:
        return _OWN
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return registry
