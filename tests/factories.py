"""Players and games in the test database, made through the services."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from http.cookiejar import Cookie
from itertools import count

from django.db import connections
from django.test import Client
from django.utils import timezone

from benchmarks.client import Visitor
from engine.contract import Budget, Exercise
from engine.pegs.puzzles import PUZZLES
from games import sessions
from games.actions import Request
from games.kinds import home_kind, pegs
from games.kinds.base import NewGame
from games.models import Deal, Game, Origin, Player
from games.ops import housekeeping
from games.play.services import clock, dealer
from games.play.services.moves import act
from games.play.services.start import start_game
from games.training.services import positions
from games.training.services.attempts import Unjudged
from tests.positions import TRAINING, easy_deal

PASSWORD = "correct horse 9"
LATIN_CROSS = ["45/25", "43/45", "55/35", "25/45", "46/44"]

_ids = count()


def account(name=None, **fields):
    return Player.objects.create_user(name or f"player{next(_ids)}", **fields)


def guest():
    return sessions.create_guest()


def client_for(player, **options):
    """A browser in which this account is signed in, or this guest has played."""
    client = Client(**options)
    if player and player.is_guest:
        session = client.session
        session[sessions.GUEST_KEY] = player.pk
        session.save()
    elif player:
        client.force_login(player)
    return client


def visitor_for(server, player):
    """The same, over real HTTP."""
    visitor = Visitor(server.url)
    if player:
        session = client_for(player).cookies["sessionid"].value
        place = (None, False, "127.0.0.1", False, False, "/", True)
        visitor.cookies.set_cookie(
            Cookie(0, "sessionid", session, *place, False, None, True, None, None, {})
        )
    return visitor


def klondike_game(player, setup=None, origin=Origin.RANDOM, now=None, **deal_fields):
    setup = setup or easy_deal()[0]
    fields = {"kind": "klondike", "mode": f"draw{setup['draw']}", **deal_fields}
    if "day" in fields:  # A running server may have picked that day's deal already.
        deal, _ = Deal.objects.update_or_create(**fields, defaults={"setup": setup})
    else:
        deal = Deal.objects.create(**fields, setup=setup)
    return _start(player_id=player.pk, deal=deal, origin=origin, now=now)


def peg_game(player, puzzle="latin-cross", now=None):
    deal, origin = dealer.deal_for(pegs.new_game(PUZZLES[puzzle].setup, puzzle))
    return _start(player_id=player.pk, deal=deal, origin=origin, now=now)


def training_position(code="trap", difficulty=0.5):
    setup, solution = TRAINING["setup"] | {"id": code}, TRAINING["solution"]
    return positions.keep(home_kind(), Exercise(setup, solution, 2, difficulty))


def training_game(player, code="trap"):
    training_position(code)
    deal, origin = dealer.deal_for(NewGame(home_kind().variants[0], Origin.TRAINING, position=code))
    return _start(player_id=player.pk, deal=deal, origin=origin)


def _start(**arguments):
    """Ending a game pushes it, which can't be done from the thread of Playwright's event loop."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return start_game(**arguments)
    with ThreadPoolExecutor(1) as thread:
        started = thread.submit(start_game, **arguments)
        thread.submit(connections.close_all)
        return started.result()


def put_in_position(game, state):
    """For positions that would take too long to reach. Such a game no longer replays."""
    snapshot = game.rules.dump(state)
    Game.objects.filter(pk=game.pk).update(snapshot=snapshot, score=game.rules.score(state))
    game.steps.update(snapshot=snapshot)
    game.refresh_from_db()
    return game


def play(game, *actions, start=None, pace=0.0):
    """Plays the actions `pace` seconds apart, and returns the game as it is then stored."""
    game.refresh_from_db()
    for turn, action in enumerate(actions):
        now = (start or timezone.now()) + timedelta(seconds=turn * pace)
        request = Request(f"t{next(_ids)}", game.version, action)
        ids = {"game_id": game.pk, "player_id": game.player_id}
        make = partial(act, **ids, request=request, lease=clock.SOCKET_LEASE, now=now)
        try:
            game = make().game
        except Unjudged as move:
            game = make(judgement=move.judge(Budget(1, lambda: 0))).game
    return Game.objects.get(pk=game.pk)


def won_game(player, draw=1, pace=1.0, **fields):
    setup, moves = easy_deal(draw)
    start = timezone.now() - timedelta(seconds=pace * (len(moves) - 1))
    return play(klondike_game(player, setup, now=start, **fields), *moves, start=start, pace=pace)


def ranked():
    """A guest with a ranked win, who is therefore asked before help."""
    return won_game(guest()).player


def lost_game(player, draw=1, pace=0.0, **fields):
    return play(klondike_game(player, easy_deal(draw)[0], **fields), "draw", "resign", pace=pace)


def do_chores():
    while housekeeping.do_a_round():
        pass
