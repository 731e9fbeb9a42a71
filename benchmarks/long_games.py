"""Stores long games and long histories quickly. It runs inside the site; the tests use it too."""

from collections.abc import Iterator
from datetime import timedelta
from random import Random
from uuid import uuid4

from django.db import connection, transaction
from django.utils import timezone

from benchmarks.datasets import deals
from benchmarks.solver_pool import HARD_DEAL
from engine.contract import Json
from engine.klondike import RULES, shuffle
from games.models import Deal, Game, Origin, Player, Step
from games.play.services.finish import resign
from games.play.services.start import start_game

USUAL_STEPS = 80


def drawing_game(player: Player, setup: Json, draws: int, *, resigns: bool = True) -> Game:
    """A game that only ever draws, a second apart, stored as play would have stored it."""
    began = timezone.now() - timedelta(seconds=draws + 1)
    deal = Deal(kind="klondike", mode=f"draw{setup['draw']}", setup=setup)
    game = start_game(player_id=player.pk, deal=deal, origin=Origin.RANDOM, now=began)
    rules = game.rules

    def steps() -> Iterator[Step]:
        state = rules.load(game.snapshot)
        for number in range(1, draws + 1):
            state = rules.apply(state, "draw")
            game.snapshot, game.score = rules.dump(state), rules.score(state)
            at = began + timedelta(seconds=number)
            place = {"game": game, "version": number, "depth": number}
            yield Step(**place, action="draw", at=at, snapshot=game.snapshot)

    with transaction.atomic():
        Step.objects.bulk_create(steps(), 500)
        game.version = game.depth = game.redo_depth = game.total_moves = game.moves = draws
        game.started_at, game.seconds = began + timedelta(seconds=1), draws - 1
        game.save()
        if resigns:
            resign(player, game, timezone.now())
    return game


@transaction.atomic
def copy_game(game: Game, player: Player, times: int) -> None:
    """Gives the player that many copies of a finished game, ten for each past day."""
    fields = Game.objects.filter(pk=game.pk).values()[0] | {"id": None, "deal_verdict": "unknown"}
    ends = (timezone.now() - timedelta(days=1 + number / 10) for number in range(times))
    own = {"player_id": player.pk}
    copies = [Game(**fields | own | {"uuid": uuid4(), "finished_at": end}) for end in ends]
    Game.objects.bulk_create(copies, 200)
    columns = "version, depth, action, message_id, automatic, at, snapshot"
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO games_step (game_id, {columns}) "
            f"SELECT %s, {columns} FROM games_step WHERE game_id = %s",
            [(copy.pk, game.pk) for copy in copies],
        )


def fill(
    name: str, password: str, steps: int, games: int, guest_game: str, hard_games: list[str]
) -> None:
    """Makes what `benchmarks.costs` needs, and prints the long game's path."""
    veteran = Player.objects.create_user(name, password=password)
    setup = shuffle(Random(1), 1)
    copy_game(drawing_game(veteran, setup, USUAL_STEPS - 2), veteran, games - 1)
    guest = Player.objects.get(games__uuid=guest_game.split("/")[2])
    copy_game(drawing_game(guest, setup, 1), guest, games - 1)
    hard = RULES.dump(RULES.start(next(row for row in deals(3) if row["id"] == HARD_DEAL)))
    Game.objects.filter(uuid__in=[path.split("/")[2] for path in hard_games]).update(snapshot=hard)
    print(drawing_game(veteran, setup, steps).get_absolute_url())
