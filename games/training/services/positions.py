"""Mines training positions ahead of the players, and picks the next one."""

import time
from collections.abc import Sequence
from contextlib import suppress
from random import SystemRandom

from django.db.models import QuerySet

from engine.contract import Budget, Exercise, Json
from engine.registry import GAMES
from engine.text import Text
from engine.training import theme_of, trap_of
from games.kinds import KINDS, trained_kinds
from games.kinds.base import Kind, NewGame
from games.models import Deal, Player, Position
from games.refusals import Code, RequestError
from games.solving import POOL
from games.training import selectors as training

AHEAD = 60
"""How many more positions the site keeps than its keenest player has tried."""
MOST_POSITIONS = 5000
CHORE_SECONDS = 0.015
"""Mining holds the interpreter lock, so a chore looks at just a deal or two."""
SEARCH_SECONDS = 3.0
EASIEST, HARDEST, FIRST_DOUBT = 1300, 2000, 150

NONE_YET = Text("The first positions are being prepared. Try again in a moment.")
NONE_LIKE_THAT = Text("No such position has been found yet. Try another variant or theme.")


def short_of_positions() -> list[Kind]:
    """The games that need more positions, and whose solver is ready to mine them."""
    return [
        kind
        for kind in trained_kinds()
        if kind.id in POOL.warm_kinds
        and _count(kind) < min(MOST_POSITIONS, AHEAD + training.most_tried(kind.id))
    ]


def restock_positions() -> bool:
    """Mines a little for each game that is short of positions. Returns whether any was."""
    short = short_of_positions()
    for kind in short:
        _mine(kind, CHORE_SECONDS)
    return bool(short)


def deal_for(new: NewGame, player: Player | None) -> Deal:
    kind = KINDS[new.variant.kind]
    named = Position.objects.filter(kind=kind.id, code=new.position)
    position = named.first() if new.position else _next_for(player, kind, new)
    if position is None:
        raise RequestError(Code.MISSING, Text("There is no such training position."))
    return Deal(kind=kind.id, mode=position.mode, setup=position.setup, known_winnable=True)


def _next_for(player: Player | None, kind: Kind, new: NewGame) -> Position:
    """A position that the player hasn't seen if one can be had, and else one that they have."""
    wanted = training.positions_in(kind.id, "" if new.is_any_variant else new.variant.id, new.theme)
    found = training.suited(player, kind.id, wanted) or _mine_now(kind, wanted)
    if found := found or training.suited(player, kind.id, wanted, is_new=False):
        return found
    raise RequestError(Code.BUSY, NONE_LIKE_THAT if _count(kind) else NONE_YET)


def keep(kind: Kind, exercise: Exercise) -> Position:
    variant = kind.choose({name: str(exercise.setup.get(name, "")) for name in kind.options})
    fields = {
        **_trap_and_theme(kind.id, exercise.setup, exercise.solution),
        "kind": kind.id,
        "mode": (variant or kind.variants[0]).id,
        "setup": exercise.setup,
        "solution": exercise.solution,
        "points": EASIEST + (HARDEST - EASIEST) * exercise.difficulty,
        "doubt": FIRST_DOUBT,
    }
    return Position.objects.get_or_create(code=exercise.setup["id"], defaults=fields)[0]


def give_themes() -> None:
    """Works out the theme of each position that was stored without one. It takes no solver."""
    for position in list(Position.objects.filter(kind__in=GAMES, trap__isnull=True)):
        found = _trap_and_theme(position.kind, position.setup, position.solution)
        Position.objects.filter(pk=position.pk).update(**found)


def _trap_and_theme(kind: str, setup: Json, solution: Sequence[str]) -> Json:
    rules = GAMES[kind]
    trap = trap_of(rules, rules.start(setup), solution)
    return {"trap": trap, "theme": theme_of(rules, trap and trap["reason"])}


def _count(kind: Kind) -> int:
    return Position.objects.filter(kind=kind.id).count()


def _mine_now(kind: Kind, wanted: QuerySet[Position]) -> Position | None:
    """Mines until a wanted position turns up. The others are kept for other players."""
    until = time.monotonic() + SEARCH_SECONDS
    with suppress(RequestError):
        while _count(kind) < MOST_POSITIONS and (left := until - time.monotonic()) > 0:
            found = _mine(kind, left)
            if found is None or wanted.filter(pk=found.pk).exists():
                return found
    return None


def _mine(kind: Kind, seconds: float) -> Position | None:
    trainer = GAMES[kind.id].trainer
    assert trainer is not None

    def search(budget: Budget) -> Exercise | None:
        while not (found := trainer.mine(SystemRandom())) and not budget.spent():
            pass
        return found

    found = POOL.submit(search, kind=kind.id, seconds=seconds, owner=None).wait()
    return keep(kind, found) if found else None
