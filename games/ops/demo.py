"""Bot players whose games go through the same services as anyone's."""

import itertools
from collections.abc import Iterator
from datetime import datetime, timedelta
from random import Random

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.http import QueryDict
from django.utils import timezone
from django.utils.http import urlencode

from engine.contract import Budget
from engine.registry import rules_for
from engine.selfplay import follow_hints
from games import actions
from games.actions import Request
from games.challenges import services as challenges
from games.clubs.services import clubs, members
from games.database import store
from games.events.selectors.state import games_of
from games.events.services import entrants, rounds
from games.kinds import KINDS, variant_of, winnable_variants
from games.kinds.base import Kind, Variant
from games.models import Club, Deal, Game, Origin, Pace, Player
from games.play.forms import read_new_game
from games.play.services import advice, clock, dealer
from games.play.services.moves import act
from games.play.services.start import start_game
from games.races.services import ending, rooms, starting

HISTORY_DAYS = 28
SLOT = timedelta(minutes=30)
"""Longer than any game of a bot's."""
RACING_BOTS = 6
CLUB_BOTS = 3
EVENT_ROUNDS = 2
HINT_CHANCE = 0.001
UNDO_CHANCE = 0.002
GIVING_UP_CHANCE = 0.3
"""For a bot that follows a solution, and so would win every deal that can be won."""
SOLVER_POLLS = 100
"""A solve's effort is counted in polls of its budget, not in time, so a seed has one result."""
SHUFFLES_A_RACE = 50


def has_real_players() -> bool:
    """Whether anyone has an account, apart from staff, who may be trying the demo."""
    return Player.objects.filter(is_bot=False, is_guest=False, is_staff=False).exists()


def play_demo(*, bots: list[Player], games: int, randomness: Random) -> Iterator[Game]:
    """Shares `games` among the bots, and yields each game as it ends."""
    now = timezone.now()
    # Cubed, so that today's and this week's boards fill as well.
    ages = sorted((HISTORY_DAYS * randomness.random() ** 3 for _ in range(games)), reverse=True)
    kinds = list(itertools.islice(itertools.cycle(KINDS.values()), games))
    randomness.shuffle(kinds)
    for bot, kind, age in zip(itertools.cycle(bots), kinds, ages):
        yield _play(bot, kind, now - SLOT - timedelta(days=age), randomness)


def play_together(*, bots: list[Player], count: int, randomness: Random) -> None:
    """That many races, in each game in turn, a challenge, an event and a club."""
    if count and len(bots) > 1:
        by_kind = itertools.groupby(winnable_variants(), lambda variant: variant.kind)
        turns = [itertools.cycle(list(variants)) for _, variants in by_kind]
        for number, variants in zip(range(count, 0, -1), itertools.cycle(turns)):
            pair = randomness.sample(bots[:RACING_BOTS], 2)
            _race(pair, next(variants), timezone.now() - number * SLOT, randomness)
        _challenge(bots[:RACING_BOTS], randomness)
        _event(bots[:RACING_BOTS], randomness)
        _club(bots[:CLUB_BOTS], randomness)


def create_bots(count: int) -> Iterator[Player]:
    number = 0
    while count:
        number += 1
        if not Player.objects.named(name := f"bot-{number:02}").exists():
            count -= 1
            yield Player.objects.create(username=name, password=make_password(None), is_bot=True)


def _play(bot: Player, kind: Kind, now: datetime, randomness: Random) -> Game:
    variant = randomness.choice([each for each in kind.variants if each.shuffle or each.options])
    if variant.shuffle:
        deal, origin = _shuffled(variant, randomness), Origin.RANDOM
    else:
        fields = QueryDict(urlencode({"kind": kind.id, **variant.options}))
        deal, origin = dealer.deal_for(read_new_game(fields))
    line = _line(deal, randomness)
    with transaction.atomic():
        game = start_game(player_id=bot.pk, deal=deal, origin=origin, now=now)
        return _play_out(game, line, now, randomness)


def _race(pair: list[Player], variant: Variant, now: datetime, randomness: Random) -> None:
    """A rated race, on a deal that a bot wins if one can be found."""
    for _ in range(SHUFFLES_A_RACE):
        deal = _shuffled(variant, randomness)
        line = _line(deal, randomness)
        rules = rules_for(variant.kind, variant.revision)
        deal.known_winnable = rules.won(rules.start(deal.setup | {"moves": line}))
        if deal.known_winnable:
            break
    with transaction.atomic():
        store.lock_players(bot.pk for bot in pair)
        race = rooms.make(
            player=pair[0], variant=variant, minutes=15, address="demo", is_quick=True, now=now
        )
        seats = [race.seats.get(), race.seats.create(number=2, player=pair[1])]
        starting.begin(race, seats, starting.Preparation(deal, is_stand_in=False), now)
        for game in Game.objects.filter(seat__race=race):
            _play_out(game, line, now + starting.COUNTDOWN, randomness)
        ending.catch_up(race.pk)


def _challenge(bots: list[Player], randomness: Random) -> None:
    challenge = challenges.on_fresh_deal(
        player=bots[0], variant=winnable_variants()[0], hours=7 * 24, address="demo"
    )
    now = timezone.now() - SLOT
    for bot in bots:
        game = start_game(player_id=bot.pk, deal=challenge.deal, origin=Origin.CHALLENGE, now=now)
        _play_out(game, _line(challenge.deal, randomness), now, randomness)


def club() -> Club | None:
    return Club.objects.filter(memberships__player__is_bot=True).first()


def _club(bots: list[Player], randomness: Random) -> None:
    if club():
        return
    made = clubs.make(player=bots[0], name="Bots’ club")
    for bot in bots:
        members.join(club=made, player=bot)
    clubs.post_notice(club=made, organiser=bots[0], text="Welcome! People may join too.")
    _event(bots, randomness, made)


def _event(bots: list[Player], randomness: Random, club: Club | None = None) -> None:
    variant = winnable_variants()[0]
    event = entrants.make(
        host=bots[0],
        title="Bots’ night",
        variant=variant,
        pace=Pace.LIVE,
        round_count=EVENT_ROUNDS,
        minutes=15,
        club=club,
    )
    for bot in bots:
        entrants.join(event=event, player=bot)
    for number in range(1, EVENT_ROUNDS + 1):
        now = timezone.now() - (EVENT_ROUNDS + 1 - number) * SLOT
        deal = _shuffled(variant, randomness)
        line = _line(deal, randomness)
        # The round is dated in the past, so a running server would close it on sight.
        with transaction.atomic():
            rounds.start(event.pk, number, starting.Preparation(deal, is_stand_in=False), now)
            for game in games_of(event.rounds.get(number=number)).order_by("pk"):
                played = line[: randomness.randint(1, 2 * len(line))]
                _play_out(game, played, now + starting.COUNTDOWN, randomness)
            rounds.catch_up(event.pk)


def _shuffled(variant: Variant, randomness: Random) -> Deal:
    assert variant.shuffle is not None
    return Deal(kind=variant.kind, mode=variant.id, setup=variant.shuffle(randomness))


def _line(deal: Deal, randomness: Random) -> list[str]:
    """The moves that a bot will make: its plan, quick hints, a solution or the first legal."""
    rules = rules_for(deal.kind, variant_of(deal).revision)
    state = rules.start(deal.setup)
    if plan := KINDS[deal.kind].bots.easy.plan:
        return list(plan(state, randomness))
    if rules.quick_hint(state):
        return [move for move, _ in follow_hints(rules, state, rules.quick_hint)]
    effort = Budget(SOLVER_POLLS, itertools.count().__next__)
    line = list(rules.solver().solve(state, effort).moves) if rules.has_solver else []
    if line and randomness.random() < GIVING_UP_CHANCE:
        del line[randomness.randint(1, len(line)) :]
    return line or rules.legal(state)[:1]


@transaction.atomic
def _play_out(game: Game, line: list[str], now: datetime, randomness: Random) -> Game:
    pace = randomness.uniform(1, 3)
    hint_chance = 0 if game.origin == Origin.RACE else HINT_CHANCE
    while not game.is_finished:
        action = line[game.depth] if game.depth < len(line) else actions.RESIGN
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
