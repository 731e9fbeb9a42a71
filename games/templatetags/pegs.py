"""Peg boards as the server draws them: the playing board, thumbnails and the three colours."""

from collections.abc import Collection
from typing import Any

from django import template
from django.utils.html import format_html

from engine.contract import Json
from engine.pegs import RULES
from engine.pegs.boards import BOARDS, SIDE, coordinates
from engine.pegs.invariants import telling_slope
from engine.pegs.puzzles import PUZZLES, Par, Puzzle, as_played

register = template.Library()
register.filter(as_played)

COLOURS = "ABC"


@register.filter
def reading_order(holes: Collection[str]) -> list[str]:
    return sorted(holes, key=lambda hole: (-int(hole[1]), hole[0]))


@register.inclusion_tag("pegs/holes.html")
def peg_holes(view: Json) -> dict[str, Any]:
    return {"view": view, "holes": reading_order(BOARDS[view["board"]].holes)}


@register.inclusion_tag("pegs/holes.html")
def peg_diagram(board: str, pegs: str) -> dict[str, Any]:
    return peg_holes({"board": board, "pegs": pegs.split()})


@register.simple_tag
def thumbnail(board: str, pegs: Collection[str] | None) -> str:
    """A small picture of a board. Each hole is a stroke of no length with a round cap."""

    def dots(holes: Collection[str]) -> str:
        return "".join(f"M{x} {SIDE + 1 - y}h0" for x, y in map(coordinates, holes))

    return format_html(
        '<svg class="thumbnail" viewBox="-.4 -.4 8.8 8.8" aria-hidden="true">'
        '<circle cx="4" cy="4" r="4.3"/><path class="holes" d="{}"/>'
        '<path class="marbles" d="{pegs}"/><path class="glints" d="{pegs}"/></svg>',
        dots(BOARDS[board].holes),
        pegs=dots(pegs or ()),
    )


@register.filter
def three_colours(setup: Json) -> Json | None:
    """What pegs/colours.html draws, if the position class is why the problem is impossible."""
    slope = telling_slope(RULES.set_up(setup))
    if slope is None:
        return None

    def coloured(pegs: Collection[str]) -> Json:
        holes = [
            {"x": x, "y": SIDE + 1 - y, "colour": COLOURS[(x + slope * y) % 3], "peg": hole in pegs}
            for hole in BOARDS[setup["board"]].holes
            for x, y in [coordinates(hole)]
        ]
        taken = [hole["colour"] for hole in holes if hole["peg"]]
        return {"holes": holes, "counts": [(colour, taken.count(colour)) for colour in COLOURS]}

    start, target = coloured(setup["start"]), coloured(setup["target"] or ["44"])
    return {"start": start, "target": target, "is_any_peg": not setup["target"]}


@register.filter
def par_of(setup: Json) -> Par | None:
    """The par of the puzzle with this very setup. Switching the diagonals loses the par."""
    puzzle = as_played(setup)
    return puzzle.par if puzzle else None


@register.filter
def next_puzzle(puzzle_id: str) -> Puzzle | None:
    ids = list(PUZZLES)
    following = ids[ids.index(puzzle_id) + 1 :] if puzzle_id in PUZZLES else []
    return PUZZLES[following[0]] if following else None
