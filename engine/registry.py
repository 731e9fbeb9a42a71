"""The rules of every game, by the kind and the revision that are stored with it."""

from typing import Any

from engine import freecell, klondike, pegs, spider
from engine.command_line import CommandLine
from engine.contract import Rules
from engine.freecell.command_line import COMMAND_LINE as FREECELL_COMMAND_LINE
from engine.klondike.command_line import COMMAND_LINE as KLONDIKE_COMMAND_LINE
from engine.pegs.command_line import COMMAND_LINE as PEGS_COMMAND_LINE
from engine.spider.command_line import COMMAND_LINE as SPIDER_COMMAND_LINE

GAMES: dict[str, Rules[Any]] = {}
"""The latest revision of each kind, which new games are played by."""

COMMAND_LINES: dict[str, CommandLine] = {
    klondike.RULES.kind: KLONDIKE_COMMAND_LINE,
    spider.RULES.kind: SPIDER_COMMAND_LINE,
    freecell.RULES.kind: FREECELL_COMMAND_LINE,
    pegs.RULES.kind: PEGS_COMMAND_LINE,
}
"""For the kinds that add something to the command line."""

_REVISIONS: dict[str, dict[int, Rules[Any]]] = {}


class UnknownRules(LookupError):
    """No rules have this kind and revision, and no others may stand in for them."""


def rules_for(kind: str, revision: int) -> Rules[Any]:
    if kind not in _REVISIONS:
        raise UnknownRules(f"there is no game called {kind!r}")
    if revision not in _REVISIONS[kind]:
        known = ", ".join(map(str, sorted(_REVISIONS[kind])))
        raise UnknownRules(f"revision {revision} of the {kind} rules is unknown (known: {known})")
    return _REVISIONS[kind][revision]


def register(rules: Rules[Any]) -> None:
    revisions = _REVISIONS.setdefault(rules.kind, {})
    if rules.revision in revisions:
        raise ValueError(f"revision {rules.revision} of {rules.kind} is already registered")
    revisions[rules.revision] = rules
    GAMES[rules.kind] = revisions[max(revisions)]


def unregister(rules: Rules[Any]) -> None:
    rules_for(rules.kind, rules.revision)
    revisions = _REVISIONS[rules.kind]
    del revisions[rules.revision]
    if revisions:
        GAMES[rules.kind] = revisions[max(revisions)]
    else:
        del _REVISIONS[rules.kind], GAMES[rules.kind]


register(klondike.RULES)
register(freecell.RULES)
register(spider.RULES)
register(pegs.RULES)
