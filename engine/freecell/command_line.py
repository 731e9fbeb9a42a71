"""What FreeCell adds to the command line."""

from collections.abc import Mapping
from typing import Any

from engine.command_line import CommandLine, Option
from engine.contract import Rules
from engine.freecell.deal import CELLS, USUAL_CELLS
from engine.freecell.formats import FORMATS
from engine.freecell.standard import read_line


def _moves_of(rules: Rules[Any], setup: Mapping[str, Any]) -> list[str]:
    return list(read_line(rules.set_up(setup), setup.get("moves") or []).moves)


COMMAND_LINE = CommandLine(
    formats=FORMATS,
    options=(Option("cells", CELLS, "the cells of deals that don't say (default 4)", USUAL_CELLS),),
    moves_of=_moves_of,
)
