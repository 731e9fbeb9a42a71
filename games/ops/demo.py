"""Bot players whose games go through the same services as anyone's."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from random import Random

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from games import actions
from games.actions import Request
from games.challenges import services as challenges
from games.database import store
from games.deals import spares
from games.kinds import shuffled_variants, winnable_variants
from games.models import Deal, Game, Origin, Player
from games.play.services import advice, clock
from games.play.services.moves import act
from games.play.services.start import start_game
from games.races.services import ending, rooms, starting

HISTORY_DAYS = 28
SLOT = timedelta(minutes=30)
"""Longer than any game of a bot's."""
RACING_BOTS = 6
HINT_CHANCE = 0.001
UNDO_CHANCE = 0.002


def has_real_players() -> bool:
    """Staff and guests don't count: whoever tries the demo is usually one or the other."""
    return Player.objects.filter(is_bot=False, is_guest=False, is_staff=False).exists()


def play_demo(*, bots: list[Player], games: int, randomness: Random) -> Iterator[Game]:
    """Shares `games` among the bots, and yields each game as it ends."""
    now = timezone.now()
    # Cubed, so that today's and this week's boards fill as well.
    ages = sorted((HISTORY_DAYS * randomness.random() ** 3 for _ in range(games)), reverse=True)
    for number, age in enumerate(ages):
        yield _play(bots[number % len(bots)], now - SLOT - timedelta(days=age), randomness)


def play_together(*, bots: list[Player], count: int, randomness: Random) -> None:
    """That many races, and one challenge."""
    if count and len(bots) > 1:
        for number in range(count, 0, -1):
            _race(
                randomness.sample(bots[:RACING_BOTS], 2), timezone.now() - number * SLOT, randomness
            )
        _challenge(bots[:RACING_BOTS], randomness)


def create_bots(count: int) -> Iterator[Player]:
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
    return _play_out(game, now, randomness)


@transaction.atomic
def _race(pair: list[Player], now: datetime, randomness: Random) -> None:
    """A rated race, on a deal that the baseline wins, as the solver may not be warm."""
    variant = randomness.choice(winnable_variants())
    store.lock_players(bot.pk for bot in pair)
    race = rooms.make(
        player=pair[0], variant=variant, minutes=15, address="demo", is_quick=True, now=now
    )
    seats = [race.seats.get(), race.seats.create(number=2, player=pair[1])]
    prepared = starting.Preparation(spares.stand_in(variant), is_stand_in=False)
    starting.begin(race, seats, prepared, now)
    for game in Game.objects.filter(seat__race=race):
        _play_out(game, now + starting.COUNTDOWN, randomness)
    ending.look(race.pk)


def _challenge(bots: list[Player], randomness: Random) -> None:
    challenge = challenges.on_fresh_deal(
        player=bots[0], variant=winnable_variants()[0], hours=7 * 24, address="demo"
    )
    now = timezone.now() - SLOT
    for bot in bots:
        game = start_game(player_id=bot.pk, deal=challenge.deal, origin=Origin.CHALLENGE, now=now)
        _play_out(game, now, randomness)


@transaction.atomic
def _play_out(game: Game, now: datetime, randomness: Random) -> Game:
    rules, pace = game.rules, randomness.uniform(1, 3)
    hint_chance = 0 if game.origin == Origin.RACE else HINT_CHANCE
    while not game.is_finished:
        hint = rules.quick_hint(rules.load(game.snapshot))
        action = (hint and hint.move) or actions.RESIGN
        if randomness.random() < hint_chance and action != actions.RESIGN:
            asked = Request("demo", game.version, actions.HINT)
            advice.record(game_id=game.pk, player_id=game.player_id, request=asked, answer=action)
        elif randomness.random() < UNDO_CHANCE and game.depth:
            action = actions.UNDO
        now += timedelta(seconds=pace * randomness.uniform(0.4, 1.6))
        if game.deadline and now >= game.deadline:
            break
        request = Request(game.version, game.version, action)
        game = act(
            game_id=game.pk,
            player_id=game.player_id,
            request=request,
            lease=clock.SOCKET_LEASE,
            now=now,
        ).game
    return game
