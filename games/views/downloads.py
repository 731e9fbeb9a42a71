"""All of a player's finished games, streamed a batch at a time."""

import csv
import io
import json
from collections.abc import AsyncIterator, Callable, Iterable

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from engine.text import Text
from games import limits, policy
from games.models import Game, Player
from games.refusals import Code, Refused
from games.selectors.games import finished
from games.selectors.replay import EXPORT_FORMAT, export, result_of, sealed_export
from games.views import visitor

BATCH = 100
CSV_RESULT = ("status", "score", "moves", "seconds", "playing_seconds", "assisted", "practice")
CSV_HEADER = ("id", "player", "kind", "mode", "origin", "started", "finished", *CSV_RESULT)
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


@require_safe
@never_cache
def as_json(request: HttpRequest) -> HttpResponseBase:
    player = _downloader(request)
    head = f'{{"format": {EXPORT_FORMAT}, "player": {json.dumps(player.username)}, "games": [\n'
    note = gettext("This is today’s daily deal. Its cards and moves follow at midnight.")

    def entry(game: Game) -> str:
        is_open = policy.may_study(player, game)
        return json.dumps(export(game) if is_open else sealed_export(game, note))

    parts = _parts(player, entry, head, ",\n", "\n]}\n")
    return _attachment(parts, "games.json", "application/json")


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
        return _csv_line((*described, *(result[name] for name in CSV_RESULT)))

    parts = _parts(player, row, _csv_line(CSV_HEADER), "", "")
    return _attachment(parts, "games.csv", "text/csv; charset=utf-8")


def _downloader(request: HttpRequest) -> Player:
    player = visitor.player(request)
    if player is None or not policy.may_see_player(player, player):
        raise Refused(Code.FORBIDDEN, Text("Sign in to download your games."))
    limits.DOWNLOADS.spend(player.pk)
    return player


async def _parts(
    player: Player, write: Callable[[Game], str], head: str, separator: str, tail: str
) -> AsyncIterator[str]:
    def written(ids: list[int]) -> list[str]:
        games = finished(player).filter(pk__in=ids).select_related("deal")
        return [write(game) for game in games]

    yield head
    all_ids = [pk async for pk in finished(player).values_list("pk", flat=True)]
    lead = ""
    for start in range(0, len(all_ids), BATCH):
        if batch := await sync_to_async(written)(all_ids[start : start + BATCH]):
            yield lead + separator.join(batch)
            lead = separator
    yield tail


def _csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    # A leading apostrophe keeps a spreadsheet from running the cell as a formula.
    csv.writer(line).writerow(
        f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
        for cell in cells
    )
    return line.getvalue()


def _attachment(parts: AsyncIterator[str], name: str, content_type: str) -> HttpResponseBase:
    # Django gzips each part of an async stream apart, and browsers stop at the first.
    headers = {
        "Content-Disposition": f'attachment; filename="{name}"',
        "Content-Encoding": "identity",
    }
    return StreamingHttpResponse(parts, content_type=content_type, headers=headers)
