"""A packed game is the same game."""

from contextlib import suppress
from datetime import UTC, datetime
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as some

from games.accounts.services import players
from games.actions import Request
from games.history import packs
from games.history.steps import read_steps
from games.models import Chore, Deal, Game, Pack, Review, Step, packing
from games.ops import upgrades
from games.play.services.moves import Outcome, act
from tests.factories import (
    LATIN_CROSS,
    account,
    client_for,
    do_chores,
    klondike_game,
    lost_game,
    peg_game,
    play,
    won_game,
)
from tests.site.helpers import body, last_line

VALUES = some.recursive(
    some.none() | some.booleans() | some.integers() | some.text(),
    lambda inner: some.lists(inner, max_size=3) | some.dictionaries(some.text(), inner, max_size=3),
    max_leaves=5,
)
STEPS = some.lists(
    some.tuples(
        some.integers(0, 499),
        some.integers(0, 20_000),
        some.text(max_size=16),
        some.text(max_size=20),
        some.booleans(),
        some.datetimes(datetime(1900, 1, 1), timezones=some.just(UTC)),
        VALUES,
    ),
    min_size=1,
    max_size=6,
    unique_by=lambda step: step[0],
).map(lambda steps: sorted(steps, key=lambda step: step[0]))


@given(STEPS, some.integers(0, 499), some.integers(0, 500))
def test_any_stretch_of_a_pack_comes_back_as_it_went_in(steps, first, end):
    found = packing.unpack(packing.pack(steps), packing.FIELDS, range(first, end))
    assert found == [step for step in steps if first <= step[0] < end]


def test_the_first_format_stays_readable():
    data = bytes.fromhex(
        "0178da8a36d0318ce58a86904a29a989394a3a4a8ec1ba6e4ab15c00452b01d9314a31a50606a996314a4011"
        "80a2d312738a53754a8a4a53811c43733373632363031353031030d331b4040193582e80aa954a0b94aca20d"
        "626b614c4320133000cf301be3"
    )
    assert packing.unpack(data, packing.FIELDS, range(2)) == [
        (0, 0, "deal", "", False, datetime(2026, 1, 2, 3, 4, 5, 6, UTC), {"up": [0]}),
        (1, 1, "AS-F", '"é"', True, datetime(2026, 1, 2, 3, 4, 7, 0, UTC), {"up": [1]}),
    ]


def wandering_loss(player):
    game, random = klondike_game(player), Random(5)
    while game.version < 40:
        choices = ["draw"] * 5 + ["undo", "undo", "restart"] * (game.depth > 0)
        game = play(game, random.choice(choices + ["redo"] * 3 * (game.depth < game.redo_depth)))
    return play(game, "draw", "resign")


def all_steps():
    return {game.pk: list(read_steps(game, *packing.FIELDS)) for game in Game.objects.all()}


@pytest.mark.locking
@pytest.mark.parametrize("versions", [7, packing.VERSIONS])
def test_every_reader_gives_the_same_before_and_after(solvers, monkeypatch, versions):
    monkeypatch.setattr(packing, "VERSIONS", versions)
    client = client_for(player := account())
    games = [wandering_loss(player), won_game(player), play(peg_game(player), *LATIN_CROSS)]
    playing = play(klondike_game(player), "draw")

    def everything():
        found = [all_steps(), body(client.get("/accounts/games.json"))]
        for game in games:
            path = game.get_absolute_url()
            for page in ("export.json", "frames.json", "frames.json?since=4"):
                found.append(body(client.get(path + page)))
            found.append(client.get(f"{path}replay/?move=3").context["frames"])
            client.post("/games/", {"again": game.uuid, "version": 3})
            again = Game.objects.latest("pk")
            found.append((again.deal.setup, again.snapshot))
            again.delete()
        Review.objects.all().delete()
        found.append(last_line(client.post(f"{games[0].get_absolute_url()}review/run/"))["result"])
        call_command("verify_games", stdout=StringIO())
        return found

    before = everything()
    call_command("cleanup", stdout=(said := StringIO()))
    assert "Packed 3 finished games." in said.getvalue()
    assert set(Step.objects.values_list("game", flat=True)) == {playing.pk}
    assert Pack.objects.count() == sum(game.version // versions + 1 for game in games)
    assert everything() == before
    assert play(playing, "undo").depth == 0


def test_packing_stopped_at_any_statement_loses_nothing(transactional_db, monkeypatch):
    monkeypatch.setattr(packing, "VERSIONS", 2)
    lost_game(account())
    before, allowed = all_steps(), 0

    def stop_in_time(execute, *args):
        nonlocal left
        if (left := left - 1) < 0:
            raise KeyboardInterrupt
        return execute(*args)

    while Step.objects.exists():
        left = allowed = allowed + 1
        with suppress(KeyboardInterrupt), connection.execute_wrapper(stop_in_time):
            packs.pack_all(pytest.fail)
        assert all_steps() == before
    assert allowed > 5


def test_a_reader_sees_every_step_of_a_game_that_is_packed_under_it(monkeypatch):
    monkeypatch.setattr(packing, "VERSIONS", 7)
    game = wandering_loss(account())
    reading = read_steps(game, "version")
    first = next(reading)
    packs.pack_game(game)
    assert [first, *reading] == [(version,) for version in range(game.version + 1)]


def test_a_chore_packs_a_game_and_its_last_message_can_still_be_sent_again(solvers, settings):
    settings.WORK_AHEAD = False
    game = play(klondike_game(player := account()), "draw")
    message = {"game_id": game.pk, "player_id": player.pk, "lease": 0}
    act(**message, request=Request("last", 1, "resign"))
    do_chores()
    assert not Pack.objects.exists()
    Chore.objects.update(due_at=timezone.now())
    do_chores()
    assert (Step.objects.count(), Pack.objects.count()) == (0, 1)
    assert act(**message, request=Request("last", 1, "resign"), known=Outcome(game)).reached == 2

    players.delete_player(player_id=player.pk)
    assert not any(model.objects.exists() for model in (Game, Deal, Pack, Chore))


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: b"\x09" + data[1:]])
def test_verify_games_names_a_damaged_pack(damage):
    packs.pack_game(game := lost_game(account()))
    Pack.objects.update(steps=damage(bytes(Pack.objects.get().steps)))
    with pytest.raises(CommandError):
        call_command("verify_games", stdout=(said := StringIO()))
    assert f"{game.uuid}: it does not replay: its pack of steps" in said.getvalue()


def test_cleanup_names_a_game_that_cannot_be_packed_and_packs_the_rest():
    _, damaged, _ = (lost_game(account()) for _ in range(3))
    with connection.cursor() as cursor:
        cursor.execute("UPDATE games_step SET at = 'soon' WHERE game_id = %s", [damaged.pk])
    with pytest.raises(CommandError, match=str(damaged.uuid)):
        call_command("cleanup", stdout=StringIO())
    assert (Pack.objects.count(), Step.objects.count(), damaged.steps.count()) == (2, 3, 3)


def test_migrating_back_would_lose_data_and_is_refused():
    packs.pack_game(lost_game(account()))
    with pytest.raises(CommandError, match="restore a backup"):
        call_command("migrate", "games", "0010", verbosity=0)
    assert (Pack.objects.exists(), upgrades.is_up_to_date()) == (True, True)


def test_a_thinned_reading_takes_the_same_steps_from_rows_and_from_packs(monkeypatch):
    monkeypatch.setattr(packing, "VERSIONS", 7)
    game = wandering_loss(account())
    whole = list(read_steps(game, *packing.FIELDS))
    for _ in range(2):
        for stride in (3, 10):
            thinned = read_steps(game, *packing.FIELDS, first=1, stride=stride)
            assert list(thinned) == whole[stride::stride]
        packs.pack_game(game)
