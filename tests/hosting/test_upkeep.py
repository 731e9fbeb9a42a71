"""`cleanup` and `verify_games`."""

from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.db.models import F
from django.utils import timezone

from games import policy
from games.models import Deal, Entry, Game, Pack, Player
from tests import factories
from tests.positions import easy_deal

pytestmark = pytest.mark.django_db


def test_cleanup_drops_only_what_has_expired(capsys):
    now, cookie = timezone.now(), timedelta(seconds=settings.SESSION_COOKIE_AGE)
    gone, recent, member = factories.guest(), factories.guest(), factories.account()
    for player, age in ((gone, 2), (recent, -1), (member, 2)):
        factories.won_game(player)
        factories.client_for(player)
        Player.objects.filter(pk=player.pk).update(last_login=now - cookie - timedelta(age))
    Session.objects.filter(pk=Session.objects.first().pk).update(expire_date=now)
    past = Entry.objects.exclude(expires=None).first()
    Entry.objects.filter(pk=past.pk).update(expires=policy.today())
    current = set(Entry.objects.exclude(pk=past.pk))

    call_command("cleanup")

    assert "Dropped 1 expired guests and 1 rows" in capsys.readouterr().out
    assert set(Player.objects.all()) == {recent, member}
    assert set(Pack.objects.values_list("game__player", flat=True)) == {recent.pk, member.pk}
    assert (Deal.objects.count(), Session.objects.count()) == (2, 2)
    assert set(Entry.objects.all()) == current


def change_game(**fields):
    return lambda game: Game.objects.filter(pk=game.pk).update(**fields)


def change_step(**fields):
    return lambda game: game.steps.filter(version=2).update(**fields)


def change_deal(setup):
    return lambda game: Deal.objects.filter(pk=game.deal_id).update(setup=setup())


TAMPERING = {
    "score": change_game(score=F("score") + 5),
    "moves": change_game(moves=1),
    "result": change_game(status="won"),
    "help hidden": change_game(assisted=False),
    "position": lambda game: change_game(snapshot=game.steps.get(version=0).snapshot)(game),
    "position unreadable": change_game(snapshot=[]),
    "unknown kind": change_game(kind="chess"),
    "unknown revision": change_game(revision=7),
    "another move": change_step(action="KS-F"),
    "no move": change_step(action="?"),
    "step unreadable": change_step(snapshot={"format": 1, "draw": 1, "columns": "xx"}),
    "step missing": lambda game: game.steps.filter(version=2).delete(),
    "last step missing": lambda game: game.steps.filter(version=game.version).delete(),
    "another deal": change_deal(lambda: easy_deal(3)[0]),
}


@pytest.mark.parametrize("how", TAMPERING)
def test_verify_games_names_the_tampered_game(capsys, how):
    honest = factories.play(factories.peg_game(factories.guest()), *factories.LATIN_CROSS)
    game = factories.klondike_game(factories.guest())
    game = factories.play(game, "draw", "draw", "undo", "redo", "restart", "draw", "resign")
    call_command("verify_games")
    assert "All 2 games match" in capsys.readouterr().out

    TAMPERING[how](game)
    with pytest.raises(CommandError, match="1 of 2 games"):
        call_command("verify_games")
    said = capsys.readouterr().out
    assert str(game.uuid) in said
    assert str(honest.uuid) not in said
    assert ("revision 7 of the klondike rules is unknown" in said) == (how == "unknown revision")
