"""Finding games, and the line of play in one."""

from typing import NamedTuple

from django.db.models import Case, Q, QuerySet, When

from engine.contract import Json
from games import actions
from games.models import Game, Origin, Player, Status

_AT_STAKE = Q(started_at__isnull=False) | Q(origin=Origin.DAILY)


class Played(NamedTuple):
    """A position on a line of play, with the step that first reached it."""

    version: int
    action: str
    snapshot: Json


def unfinished(player: Player) -> QuerySet[Game]:
    """Those with something to lose first, then the most recently open.

    Only a sign-in leaves a player with several of one kind.
    """
    playing = player.games.filter(finished_at=None).select_related("deal")
    return playing.order_by(Case(When(_AT_STAKE, then=0), default=1), "-open_until", "-id")


def at_stake(player: Player | None, kind: str) -> list[Game]:
    """What the player would lose by starting a game of this kind."""
    if player is None:
        return []
    playing = player.games.filter(_AT_STAKE, finished_at=None).order_by("finished_at")
    return [game for game in playing.only("uuid", "player", "kind", "origin") if game.kind == kind]


def finished(player: Player) -> QuerySet[Game]:
    """The games that the player made a move in and that have ended, the latest first."""
    games = player.games.filter(finished_at__isnull=False, started_at__isnull=False)
    return games.order_by("-finished_at", "-id")


def history(player: Player, *, kind: str, mode: str, status: Status | None) -> QuerySet[Game]:
    wanted = {"kind": kind, "mode": mode, "status": status}
    games = finished(player).filter(**{name: value for name, value in wanted.items() if value})
    return games.select_related("deal").defer("snapshot", "deal__setup")


def line_of_play(game: Game, version: int) -> list[Played]:
    """From the deal to the position at `version`, without the moves that were taken back."""
    steps = game.steps.filter(version__lte=version).order_by("version")
    line: list[Played] = []
    depth = 0
    for number, depth, action, snapshot in steps.values_list(
        "version", "depth", "action", "snapshot"
    ):
        if action not in actions.WORDS:
            line[depth:] = [Played(number, action, snapshot)]
    return line[: depth + 1]
