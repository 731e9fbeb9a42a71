"""The figures of `/metrics` that come from the database, and so are the whole site's."""

from collections.abc import Iterator

from django.db.models import Count, Q
from django.utils import timezone
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from games.kinds import winnable_variants
from games.models import GAME_TASKS, Chore, Deal
from games.races.selectors.state import open_races


class SiteGauges(Collector):
    def collect(self) -> Iterator[Metric]:
        yield _races()
        yield _spare_deals()
        yield _chores()


def _races() -> Metric:
    now = timezone.now()
    gauge = GaugeMetricFamily("klondike_races", "Races that are not over.", labels=["status"])
    counts = open_races(now).aggregate(
        waiting=Count("pk", filter=Q(starts_at=None)),
        counting=Count("pk", filter=Q(starts_at__gt=now)),
        running=Count("pk", filter=Q(starts_at__lte=now)),
    )
    for status, count in counts.items():
        gauge.add_metric([status], count)
    return gauge


def _spare_deals() -> Metric:
    labels = ["kind", "variant", "level"]
    gauge = GaugeMetricFamily("klondike_spare_deals", "Winnable deals in stock.", labels=labels)
    rows = Deal.objects.filter(spare=True).values_list("kind", "mode", "level")
    counts = {row[:3]: row[3] for row in rows.annotate(Count("pk"))}
    for variant in winnable_variants():
        for level in ("", *variant.levels):
            count = counts.get((variant.kind, variant.id, level), 0)
            gauge.add_metric([variant.kind, variant.id, level or "any"], count)
    return gauge


def _chores() -> Metric:
    gauge = GaugeMetricFamily("klondike_chores_due", "Games that wait for it.", labels=["task"])
    for task in GAME_TASKS:
        due = Chore.objects.filter(task=task, due_at__lte=timezone.now())
        gauge.add_metric([task.value], due.count())
    return gauge
