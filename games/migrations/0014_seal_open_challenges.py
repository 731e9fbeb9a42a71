import hashlib
import json
from typing import Any

from django.db import migrations
from django.db.models import Q
from django.utils import timezone

BATCH = 1000


def fingerprint_of(setup: dict[str, Any]) -> str:
    """A hash of the setup's piles. It is a copy, as the model's own may change."""
    piles = {name: pile for name, pile in setup.items() if isinstance(pile, list)}
    piles.pop("moves", None)
    return hashlib.sha256(json.dumps(piles, sort_keys=True).encode()).hexdigest()[:32]


def take_fingerprints(apps: Any, schema_editor: Any) -> None:
    deals, last = apps.get_model("games", "Deal").objects.order_by("pk"), 0
    with schema_editor.connection.cursor() as cursor:
        while batch := list(deals.filter(pk__gt=last).values_list("pk", "setup")[:BATCH]):
            rows = [(fingerprint_of(setup), pk) for pk, setup in batch]
            cursor.executemany("UPDATE games_deal SET fingerprint = %s WHERE id = %s", rows)
            last = batch[-1][0]


def number_and_seal(apps: Any, schema_editor: Any) -> None:
    """Release 1.1 put a challenge on a copy of its game's deal, and sealed only that copy."""
    games, deals = (apps.get_model("games", name).objects for name in ("Game", "Deal"))
    challenges = apps.get_model("games", "Challenge").objects
    for pk, deal, first_game in list(challenges.values_list("pk", "deal", "first_game")):
        attempts = games.filter(Q(deal=deal, origin="challenge") | Q(pk=first_game))
        joined = list(attempts.order_by("pk").values_list("pk", flat=True))
        challenges.filter(pk=pk).update(joined=joined)
    still_open = challenges.filter(closes_at__gt=timezone.now())
    for fingerprint, closes_at in list(still_open.values_list("deal__fingerprint", "closes_at")):
        copies = deals.filter(fingerprint=fingerprint).exclude(sealed_until__gte=closes_at)
        copies.update(sealed_until=closes_at)


class Migration(migrations.Migration):
    dependencies = [("games", "0013_fingerprints_and_numbers")]

    operations = [
        migrations.RunPython(take_fingerprints, migrations.RunPython.noop),
        migrations.RunPython(number_and_seal, migrations.RunPython.noop),
    ]
