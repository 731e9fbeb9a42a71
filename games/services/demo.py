"""Bot players whose games go through the same services as anyone's."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from random import Random

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from games import actions
from games.actions import Request
from games.kinds import shuffled_variants
from games.models import Deal, Game, Origin, Player
from games.services import advice, clock
from games.services.play import act
from games.services.start import start_game

HISTORY_DAYS = 28
SLOT = timedelta(minutes=30)
"""Longer than any game of a bot's."""
HINT_CHANCE = 0.001
UNDO_CHANCE = 0.002


def has_real_players() -> bool:
    """Staff and guests don't count: whoever tries the demo is usually one or the other."""
    return Player.objects.filter(is_bot=False, is_guest=False, is_staff=False).exists()


def play_demo(*, players: int, games: int, randomness: Random) -> Iterator[Game]:
    """Shares `games` among new bots, and yields each game as it ends."""
    bots = list(_create_bots(players))
    now = timezone.now()
    # Cubed, so that today's and this week's boards fill as well.
    ages = sorted((HISTORY_DAYS * randomness.random() ** 3 for _ in range(games)), reverse=True)
    for number, age in enumerate(ages):
        yield _play(bots[number % players], now - SLOT - timedelta(days=age), randomness)


def _create_bots(count: int) -> Iterator[Player]:
    number = 0
    while count:
        number += 1
        if not Player.objects.named(name := f"bot-{number:02}").exists():
            count -= 1
            yield Player.objects.create(username=name, password=make_password(None), is_bot=True)


@transaction.atomic
def _play(bot: Player, now: datetime, randomness: Random) -> Game:
    variant = randomness.choice(shuffled_variants())
    assert variant.shuffle is not None
    deal = Deal(kind=variant.kind, mode=variant.id, setup=variant.shuffle(randomness))
    game = start_game(player_id=bot.pk, deal=deal, origin=Origin.RANDOM, now=now)
    rules, pace = game.rules, randomness.uniform(1, 3)
    while not game.is_finished:
        hint = rules.quick_hint(rules.load(game.snapshot))
        action = (hint and hint.move) or actions.RESIGN
        if randomness.random() < HINT_CHANCE and action != actions.RESIGN:
            asked = Request("demo", game.version, actions.HINT)
            advice.record(game_id=game.pk, player_id=bot.pk, request=asked, answer=action)
        elif randomness.random() < UNDO_CHANCE and game.depth:
            action = actions.UNDO
        now += timedelta(seconds=pace * randomness.uniform(0.4, 1.6))
        request = Request(game.version, game.version, action)
        game = act(
            game_id=game.pk, player_id=bot.pk, request=request, lease=clock.SOCKET_LEASE, now=now
        ).game
    return game
