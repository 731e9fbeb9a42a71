"""All of a player's finished games, streamed a batch at a time."""

import json
from collections.abc import Iterator
from itertools import chain

from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from engine.text import Text
from games import limits, policy
from games.history.export import FORMAT, Part, export, result_of, sealed_export
from games.history.games import each_finished
from games.models import Game, Player
from games.players.selectors import (
    challenges_of,
    clubs_of,
    events_of,
    friends_of,
    nicknames_of,
    notices_of,
    races_of,
)
from games.refusals import Code, RequestError
from games.training import selectors as training
from games.web import visitor
from games.web.downloads import attachment, csv_line
from games.web.long_documents import stream_parts

STEPS_A_GAME = 20
"""What reading a game counts for, before its own steps."""
CSV_RESULT = ("status", "score", "moves", "seconds", "playing_seconds", "assisted", "practice")
CSV_HEADER = ("id", "player", "kind", "mode", "origin", "started", "finished", *CSV_RESULT)


@require_safe
@never_cache
def as_json(request: HttpRequest) -> HttpResponseBase:
    player = _downloader(request)
    head = f'{{"format": {FORMAT}, "player": {json.dumps(player.username)}, "games": [\n'
    note = gettext(
        "This deal is still being played for a rank. Its cards and moves follow at midnight for a "
        "daily deal, or when its race or challenge ends."
    )

    def parts() -> Iterator[Part]:
        yield Part(head)
        for number, game in enumerate(each_finished(player)):
            yield Part(",\n" if number else "", STEPS_A_GAME)
            is_open = policy.may_export(player, game)
            yield from export(game) if is_open else sealed_export(game, note)
        more = {
            "races": races_of,
            "challenges": challenges_of,
            "friends": friends_of,
            "events": events_of,
            "clubs": clubs_of,
            "notices": notices_of,
            "nicknames": nicknames_of,
            "training": training.export,
        }
        for name, rows_of in more.items():
            yield Part(f'\n], "{name}": [\n')
            for number, row in enumerate(rows_of(player)):
                yield Part(",\n" * bool(number) + json.dumps(row), STEPS_A_GAME)
        ratings = json.dumps(training.export_ratings(player)).removeprefix("{")
        yield Part(f"\n], {ratings}\n")

    response = stream_parts(parts(), "application/json", visitor.address(request), is_paced=True)
    return attachment(response, "games.json")


@require_safe
@never_cache
def as_csv(request: HttpRequest) -> HttpResponseBase:
    player = _downloader(request)

    def row(game: Game) -> str:
        result = result_of(game)
        times = (
            at and at.isoformat(timespec="seconds") for at in (game.started_at, game.finished_at)
        )
        described = (game.uuid, player.username, game.kind, game.mode, game.origin, *times)
        return csv_line((*described, *(result[name] for name in CSV_RESULT)))

    lines = chain([csv_line(CSV_HEADER)], map(row, each_finished(player)))
    parts = (Part(line, STEPS_A_GAME) for line in lines)
    response = stream_parts(parts, "text/csv; charset=utf-8", visitor.address(request))
    return attachment(response, "games.csv")


def _downloader(request: HttpRequest) -> Player:
    player = visitor.player(request)
    if player is None or not policy.may_see_player(player, player):
        raise RequestError(Code.FORBIDDEN, Text("Sign in to download your games."))
    limits.DOWNLOADS.spend(player.pk)
    return player
