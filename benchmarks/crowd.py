"""Fills a database with made-up finished games. `benchmarks.pages` runs it inside the site."""

import uuid
from collections.abc import Iterator
from datetime import timedelta
from random import Random
from typing import Any

from django.db import connection, transaction
from django.utils import timezone

from engine.klondike import RULES, shuffle
from games.database import batches
from games.models import Deal, Game, Player
from games.stats.services import totals

VETERAN_GAMES = 10_000
DAYS = 365
RECENT_SHARE = 0.1
"""Of games that ended in the last minutes, so that today's boards hold nearly every player."""


def fill(players: int, games: int, password: str) -> None:
    random = Random(1)
    Player.objects.create_user("veteran", password=password)
    Player.objects.create_user("viewer", password=password, is_staff=True)
    Player.objects.bulk_create(Player(username=f"player{n}") for n in range(players - 2))
    veteran, *others = Player.objects.order_by("pk").values_list("pk", flat=True)
    owners = [veteran] * VETERAN_GAMES + random.choices(others, k=games - VETERAN_GAMES)
    random.shuffle(owners)
    template = _stored_game(veteran, random)
    columns = ", ".join(f'"{name}"' for name in template)
    insert = f"INSERT INTO games_game ({columns}) VALUES ({', '.join(['%s'] * len(template))})"
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("PRAGMA cache_size = -1000000")
        rows: Any = (tuple((template | row).values()) for row in _rows(owners, random))
        cursor.executemany(insert, rows)
        batches.REST_SHARE = 0  # Nobody is waiting for the lock.
        for player_id in (veteran, *others):
            totals.rebuild(player_id)


def _stored_game(player_id: int, random: Random) -> dict[str, object]:
    """Every column of a game, with a snapshot of the real size."""
    deal = Deal.objects.create(kind=RULES.kind, mode="draw1", setup=shuffle(random, 1))
    game = Game(player_id=player_id, deal=deal, kind=RULES.kind, revision=1, signed_in=True)
    game.snapshot = RULES.dump(RULES.start(deal.setup))
    return {
        field.attname: field.get_db_prep_save(getattr(game, field.attname), connection)
        for field in Game._meta.fields
        if not field.primary_key
    }


def _rows(owners: list[int], random: Random) -> Iterator[dict[str, object]]:
    now, old = timezone.now().replace(tzinfo=None), len(owners) * (1 - RECENT_SHARE)
    for number, owner in enumerate(owners):
        age = timedelta(days=DAYS * max(0, 1 - number / old), milliseconds=len(owners) - number)
        is_won, seconds = random.random() < 0.4, random.uniform(60, 900)
        started = str(now - age - timedelta(seconds=seconds))
        yield {
            "uuid": uuid.uuid4().hex,
            "player_id": owner,
            "mode": random.choice(["draw1", "draw3"]),
            "origin": random.choices(["random", "winnable", "practice"], [7, 2, 1])[0],
            "status": "won" if is_won else "lost",
            "score": 5 * (random.randint(90, 149) if is_won else random.randint(0, 80)),
            "moves": random.randint(90, 220),
            "assisted": random.random() < 0.3,
            "seconds": seconds,
            "playing_seconds": seconds,
            "created_at": started,
            "started_at": started,
            "finished_at": str(now - age),
        }
