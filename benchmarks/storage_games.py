"""Plays and weighs games. `benchmarks.storage` runs it inside the site."""

from collections import Counter
from datetime import timedelta
from random import Random
from string import ascii_lowercase, digits

from django.db import connection
from django.utils import timezone

from benchmarks.load_bots import choose
from games.actions import Request
from games.deals import spares
from games.history import packs
from games.kinds import home_kind
from games.models import Chore, Game, Origin, Player, Task
from games.play.selectors import board
from games.play.services import clock
from games.play.services.moves import act
from games.play.services.start import start_game
from games.review.services import reviews
from games.solving import POOL

STEPS = 80
PLAYERS = 20
REVIEWED = 60
SIZES = {
    "sqlite": "SELECT tbl_name, sum(pgsize) FROM dbstat JOIN sqlite_master USING (name) GROUP BY 1",
    "postgresql": "SELECT relname, pg_total_relation_size(relid) FROM pg_stat_user_tables",
}


def measure(games: int) -> None:
    """The first round makes each player's totals and board rows, and the room for live steps."""
    random = Random(1)
    players = [Player.objects.create_user(f"player{number}") for number in range(PLAYERS)]
    empty = _sizes()
    _play_a_game_each(players, random)
    loose = _sizes()["games_step"] - empty["games_step"]
    print(f"  Its steps, before packing: {loose / PLAYERS:,.0f} bytes")
    _tidy()
    before, rounds = _sizes(), max(1, games // PLAYERS)
    for _ in range(rounds):
        _play_a_game_each(players, random)
        _tidy()
    grown = _sizes() - before
    parts = ", ".join(
        f"{name} {size / rounds / PLAYERS:,.0f}" for name, size in grown.most_common()
    )
    print(f"  Packed: {grown.total() / rounds / PLAYERS:,.0f} bytes ({parts})")

    POOL.warm_kinds.add(home_kind().id)
    before = _sizes()
    for game in Game.objects.select_related("deal")[:REVIEWED]:
        game.rules.solver().warm_up()
        while reviews.review_ahead(game):
            pass
    print(f"  A review adds: {(_sizes() - before)['games_review'] / REVIEWED:,.0f} bytes")


def _play_a_game_each(players: list[Player], random: Random) -> None:
    now, games = timezone.now(), []
    for player in players:
        deal = spares.shuffled(random.choice(home_kind().variants[:2]))
        games.append(start_game(player_id=player.pk, deal=deal, origin=Origin.RANDOM, now=now))
    pages = ["".join(random.choices(digits + ascii_lowercase, k=13)) for _ in games]
    for step in range(1, STEPS + 1):
        now += timedelta(seconds=random.uniform(0.5, 5))
        for place, game in enumerate(games):
            action = "resign" if step == STEPS else choose(board(game), random)
            games[place] = act(
                game_id=game.pk,
                player_id=game.player_id,
                request=Request(f"{pages[place]}-{step}", game.version, action),
                lease=clock.SOCKET_LEASE,
                now=now,
            ).game


def _tidy() -> None:
    """As the chores and PostgreSQL's autovacuum do. Nothing is rewritten to make it smaller."""
    for game in Game.objects.filter(chores__task=Task.PACK):
        packs.pack_game(game)
    Chore.objects.all().delete()
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM")


def _sizes() -> Counter[str]:
    with connection.cursor() as cursor:
        cursor.execute(SIZES[connection.vendor])
        return Counter(dict(cursor.fetchall()))
