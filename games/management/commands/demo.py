from argparse import ArgumentParser
from random import Random
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.urls import reverse
from rich.console import Console
from rich.progress import track

from games.ops import demo

MOST = 100_000
GAMES_A_RACE = 10
MOST_RACES = 100


class Command(BaseCommand):
    help = "Fills a site that has no real players with labelled bots and the games they play."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--players", type=int, default=12, metavar="N", help="bots to add")
        parser.add_argument("--games", type=int, default=400, metavar="M", help="games in all")
        parser.add_argument("--seed", type=int, help="for the same games each time")

    def handle(
        self, *args: Any, players: int, games: int, seed: int | None, **options: Any
    ) -> None:
        if not (1 <= players <= MOST and 1 <= games <= MOST):
            raise CommandError(f"--players and --games must each be from 1 to {MOST}.")
        call_command("migrate", interactive=False, verbosity=0)
        if demo.has_real_players():
            raise CommandError("This site has real players, and bots would crowd their boards.")
        bots, randomness = list(demo.create_bots(players)), Random(seed)
        played = demo.play_demo(bots=bots, games=games, randomness=randomness)
        progress = track(played, "Playing", total=games, console=Console(stderr=True))
        won = sum(game.is_won for game in progress)
        self.stdout.write(f"{players} bots played {games} games and won {won}.")
        races = min(MOST_RACES, games // GAMES_A_RACE) if players > 1 else 0
        demo.play_together(bots=bots, count=races, randomness=randomness)
        if races:
            self.stdout.write(f"They also played {races} races, a challenge and an event.")
        if (club := demo.club()) and club.invitation:
            path = reverse("club_invitation", args=[club.invitation])
            self.stdout.write(f"Join their club at {path}")
