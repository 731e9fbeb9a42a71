"""The app's pages. Each is the site's own, drawn for nobody, so none holds anything private."""

import re
from collections.abc import Iterator
from random import Random
from typing import Any
from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.template.loader import render_to_string, select_template
from django.urls import resolve, reverse

from engine.contract import Json
from engine.play import messages
from engine.play.memory import MemoryGame
from engine.registry import rules_for
from games.kinds import KINDS, all_variants, home_kind, title_of
from games.kinds.base import Kind, Variant
from games.models import Deal, Game, Origin
from games.preferences.cookies import COOKIE_PREFIX

_LINK = re.compile(r'(?<=<a )([^>]*?)href="(/[^"?#]*)')
_TOKEN = re.compile(r'<input type="hidden" name="csrfmiddlewaretoken"[^>]*>')


def playable_variants() -> list[Variant]:
    return [variant for variant in all_variants() if variant.shuffle or variant.setup]


def address_of(name: str) -> str:
    """Of a variant's table, or of a game's first page, in the app."""
    return f"{reverse('offline')}{name}/"


def described() -> Json:
    """What the app's scripts know of each variant."""
    return {
        variant.id: {
            "kind": variant.kind,
            "title": title_of(variant),
            "options": dict(variant.options),
            "rules": variant.revision,
            "setup": variant.setup,
            "isStocked": variant.has_winnable_deals,
        }
        for variant in playable_variants()
    }


def every_page() -> dict[str, str]:
    """By address, in the active language. A link to a page that the app has leads to that one."""
    home = reverse("offline")
    pages = {home: _view(home)}
    moved = {reverse("home"): address_of(home_kind().id)}
    for variant in playable_variants():
        pages[address_of(variant.id)] = _table(KINDS[variant.kind], variant)
    for kind in KINDS.values():
        for path in _pages_of(kind):
            moved[path] = home + path.removeprefix("/")
            pages[moved[path]] = _view(path)
        if kind.is_shuffled:
            moved[reverse("play", args=[kind.id])] = address_of(kind.id)
            pages[address_of(kind.id)] = pages[address_of(kind.variants[0].id)]
    moved[reverse("start")] = moved[reverse("learn")] = home

    def relink(link: re.Match[str]) -> str:
        return f'{link[1]}href="{moved.get(link[2], link[2])}'

    return {path: _LINK.sub(relink, _TOKEN.sub("", page)) for path, page in pages.items()}


def _pages_of(kind: Kind) -> Iterator[str]:
    yield kind.rules_url
    yield from (url for _, url in kind.lesson_links)
    if not kind.is_shuffled:
        yield kind.url


def _from_nobody(path: str) -> HttpRequest:
    request = HttpRequest()
    request.method, request.path, request.path_info = "GET", path, path
    request.user = AnonymousUser()
    vars(request)["is_for_offline"] = True
    return request


def _view(path: str) -> str:
    found = resolve(path)
    page: bytes = found.func(_from_nobody(path), **found.kwargs).content
    return page.decode()


def _table(kind: Kind, variant: Variant) -> str:
    """With a deal that only gives the board its shape. The page's script draws the saved game."""
    setup = variant.shuffle(Random(0)) if variant.shuffle else variant.setup
    assert setup is not None
    sample = MemoryGame(rules_for(kind.id, variant.revision), setup)
    deal = Deal(kind=kind.id, mode=variant.id, setup=setup)
    later = kind.variants[kind.variants.index(variant) + 1 :]
    context: dict[str, Any] = {
        "table": select_template([f"{kind.id}/table.html", "table/table.html"]),
        "kind": kind.id,
        "declared": kind,
        "variant": variant,
        "next_puzzle": next((each for each in later if each.setup), None),
        "game": Game(
            uuid=UUID(int=0), deal=deal, kind=kind.id, mode=variant.id, origin=Origin.PRACTICE
        ),
        "board": messages.board(
            sample, sample.state, [], started=False, seconds=0, playing_seconds=0
        ),
    }
    request = _from_nobody(address_of(variant.id))
    request.COOKIES[f"{COOKIE_PREFIX}{kind.id}-variant"] = variant.id
    return render_to_string("offline/table.html", context, request)
