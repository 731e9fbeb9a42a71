"""A socket moves from the game as it last saw it. Whatever has happened since must still count."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.accounts.services import players
from games.actions import Request
from games.database import store
from games.history import packs
from games.history.audit import mismatches
from games.models import Game, Origin, Player
from games.play.services import advice
from games.play.services.moves import Outcome, act
from games.refusals import RequestError
from tests.factories import account, guest, klondike_game, play

pytestmark = pytest.mark.locking


def ids(game):
    return {"game_id": game.pk, "player_id": game.player_id}


def outcome_of(game, action, now, known):
    """The refusal, or the row as it is then stored."""
    try:
        act(**ids(game), request=Request("next", 2, action), lease=90, now=now, known=known)
    except RequestError as refusal:
        return refusal.code
    stored = Game.objects.get(pk=game.pk)
    assert mismatches(stored) == []
    return {name: getattr(stored, name) for name in (*store.LIVE_FIELDS, "origin", "deadline")}


def update(**fields):
    return lambda game: Game.objects.filter(pk=game.pk).update(**fields)


LONG_AGO = timezone.now() - timedelta(hours=1)
MEANWHILE = {
    "a move": lambda game: play(game, "draw"),
    "an undo": lambda game: play(game, "undo"),
    "a pause": lambda game: play(game, "pause", start=LONG_AGO),
    "a hint": lambda game: advice.record(**ids(game), request=Request(1, 2, "hint"), answer="draw"),
    "a table closed": update(open_until=LONG_AGO.timestamp()),
    "the end, and packing": lambda game: packs.pack_game(play(game, "resign")),
    "a ban": lambda game: Player.objects.filter(pk=game.player_id).update(is_active=False),
    "a sign-in": lambda game: players.adopt_guest(guest_id=game.player_id, player_id=account().pk),
    "a deletion": lambda game: players.delete_player(player_id=game.player_id),
    "time is up": update(origin=Origin.RACE, deadline=LONG_AGO),
}


@pytest.mark.parametrize("action", ["draw", "undo"])
@pytest.mark.parametrize("meanwhile", MEANWHILE)
def test_a_game_that_is_out_of_date_gives_what_a_fresh_one_does(meanwhile, action):
    twins = [
        play(klondike_game(guest(), now=LONG_AGO), "draw", "draw", start=LONG_AGO) for _ in range(2)
    ]
    known, now = Outcome(store.read_game(twins[0].pk)), timezone.now()
    for game in twins:
        MEANWHILE[meanwhile](game)
    assert outcome_of(twins[0], action, now, known) == outcome_of(twins[1], action, now, None)


def test_a_move_from_a_known_game_reads_nothing():
    game = klondike_game(guest())
    with CaptureQueriesContext(connection) as queries:
        act(**ids(game), request=Request(1, 0, "draw"), lease=90, known=Outcome(game))
    assert not [query for query in queries if query["sql"].startswith("SELECT")]
    assert Game.objects.get().steps.count() == 2


def test_each_field_of_a_game_is_in_one_of_the_stores_lists():
    """Or a move could overwrite a change to a new field, or rest on an old value of it."""
    in_play = {*store.LIVE_FIELDS, *store.WATCHED_FIELDS}
    listed = [*in_play, *store.STEADY_FIELDS, *store.UNREAD_FIELDS]
    assert sorted(listed) == sorted(field.name for field in Game._meta.concrete_fields)
