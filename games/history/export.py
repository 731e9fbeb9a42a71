"""A finished game as JSON text, written in parts so that its length costs no memory."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from engine.contract import Json
from games import policy
from games.history.steps import read_steps
from games.models import Game

FORMAT = 1
VERSIONS_A_PART = 1000


class Part(NamedTuple):
    """A piece of the export. It ends between two JSON tokens, and leaves no query open."""

    text: str
    steps: int = 0
    """What it cost to read."""


def result_of(game: Game) -> Json:
    return {
        "status": str(game.status),
        "score": game.score,
        "moves": game.moves,
        "seconds": round(game.seconds, 3),
        "playing_seconds": round(game.playing_seconds, 3),
        "assisted": game.assisted,
        "practice": game.is_practice,
    }


def sealed_export(game: Game, note: str) -> Iterator[Part]:
    """The result alone, while the cards and the moves would give the deal away."""
    until = policy.opens_at(game.deal)
    assert until is not None
    rest = {
        "steps": [],
        "advice": [],
        "result": result_of(game),
        "sealed_until": until.isoformat(),
        "note": note,
    }
    yield Part(json.dumps(_head(game, None) | rest))


def export(game: Game) -> Iterator[Part]:
    head = _head(game, {"id": str(game.uuid), **game.deal.setup})
    yield Part(json.dumps(head).removesuffix("}") + ', "steps": [')
    yield from _items(
        game,
        ("action", "at", "auto"),
        lambda first, last: read_steps(
            game, "action", "at", "automatic", first=max(1, first), last=last
        ),
    )
    yield Part('], "advice": [')
    keys = ("version", "action", "answer", "at")
    advice = game.advice.order_by("at").values_list(*keys)
    yield from _items(game, keys, lambda first, last: advice.filter(version__range=(first, last)))
    yield Part(f'], "result": {json.dumps(result_of(game))}}}')


def _head(game: Game, setup: Json | None) -> Json:
    return {
        "format": FORMAT,
        "id": str(game.uuid),
        "kind": game.kind,
        "setup": setup,
        "rules": game.revision,
    }


def _items(
    game: Game, keys: tuple[str, ...], read: Callable[[int, int], Iterable[tuple[Any, ...]]]
) -> Iterator[Part]:
    """The inside of a list of objects. `read` gives their values from one version to another."""
    lead = ""
    for first in range(0, game.version + 1, VERSIONS_A_PART):
        rows = read(first, first + VERSIONS_A_PART - 1)
        if items := [dict(zip(keys, row, strict=True)) for row in rows]:
            text = json.dumps(items, default=lambda moment: moment.isoformat())
            yield Part(lead + text[1:-1], len(items))
            lead = ", "
