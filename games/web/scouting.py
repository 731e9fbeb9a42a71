"""Keeps the site's own solutions and replays from helping a first game on a number.

A second browser gets round this, so a number's board still rests on honour.
"""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest

from games import limits, policy
from games.kinds import KINDS
from games.models import Game, Origin
from games.models.deals import fingerprint_of
from games.refusals import STILL_PLAYING, Code, RequestError
from games.web import visitor

SEEN = "scouted"
REMEMBERED = 100
DIGITS = 10
"""Of a fingerprint. The session is read with every request, so it must stay small."""


def admit(request: HttpRequest, setup: Mapping[str, Any]) -> None:
    """Notes that the visitor is shown how these cards can be played.

    Raises `RequestError` while they have a game on them that counts.
    """
    _wait_for_ranked_game(request, setup)
    if has_seen(request, setup):
        return
    if request.session.session_key is None:
        if request.method != "POST":  # Or a crawler would get a session for each page.
            return
        limits.NEW_GUESTS.spend(visitor.address(request))
    request.session[SEEN] = [*request.session.get(SEEN, []), _mark(setup)][-REMEMBERED:]


def admit_to(request: HttpRequest, game: Game, *, shows_solution: bool = False) -> None:
    """The same for a game that may be on a number. Their own moves tell the visitor nothing new."""
    # A number's cards can be typed in without it.
    if not KINDS[game.kind].numbers or game.origin not in (Origin.NUMBERED, Origin.PRACTICE):
        return
    is_own = policy.owns(visitor.player(request), game)
    if is_own and not game.is_finished:
        return
    if is_own and game.started_at and not shows_solution:
        _wait_for_ranked_game(request, game.deal.setup)
    else:
        admit(request, game.deal.setup)


def has_seen(request: HttpRequest, setup: Mapping[str, Any]) -> bool:
    return _mark(setup) in request.session.get(SEEN, ())


def _wait_for_ranked_game(request: HttpRequest, setup: Mapping[str, Any]) -> None:
    if policy.is_playing_for_rank(visitor.player(request), setup):
        raise RequestError(Code.FORBIDDEN, STILL_PLAYING)


def _mark(setup: Mapping[str, Any]) -> str:
    return fingerprint_of(setup)[:DIGITS]
