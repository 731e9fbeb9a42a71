from collections.abc import Sequence

from django.urls import reverse
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from engine.contract import Json
from engine.pegs import RULES, normalise, puzzles
from engine.pegs.boards import BOARDS, FRENCH, SIDE
from engine.pegs.lesson import CENTRE_GAME
from games import limits
from games.kinds.base import Kind, NewGame, Variant
from games.kinds.milestones import Milestone
from games.kinds.preference import Preference
from games.kinds.ranking import Measure, best_game, count_wins
from games.kinds.solving import Budgets
from games.models import Origin, Totals
from games.refusals import say

SOLVED = Measure(
    "solved",
    _("Puzzles solved"),
    _("Different catalogue puzzles solved."),
    ("solved",),
    count_wins,
    has_periods=False,
)
FEWEST_MOVES = Measure(
    "moves",
    _("Fewest moves"),
    _("The moves of the final line. Consecutive jumps by one peg count as one move."),
    ("moves",),
    best_game(lambda game: (game.moves, 0, 0)),
    has_periods=False,
)

CUSTOM = Variant("custom", RULES.kind, _("Custom problem"))
"""A problem that isn't in the catalogue. Every other variant is a puzzle."""

_PUZZLES = tuple(
    Variant(
        puzzle.id,
        RULES.kind,
        lazy(say, str)(puzzle.name),
        options={"puzzle": puzzle.id},
        measures=(FEWEST_MOVES,),
        setup=puzzle.setup,
        par=puzzle.par.moves,
        is_par_proved=puzzle.par.is_proved,
    )
    for puzzle in puzzles.PUZZLES.values()
)


def _solved(totals: Sequence[Totals]) -> int:
    return sum(each.fewest_moves is not None for each in totals)


def _solved_at_par(totals: Sequence[Totals]) -> int:
    pars = {variant.id: variant.par or 0 for variant in _PUZZLES}
    return sum(each.fewest_moves <= pars[each.mode] for each in totals if each.fewest_moves)


def _holes(view: Json | None) -> list[str]:
    view = view or {"board": FRENCH.id, "pegs": set(FRENCH.holes) - {"44"}}
    marks = dict.fromkeys(BOARDS[view["board"]].holes, ".") | dict.fromkeys(view["pegs"], "o")
    marks |= {hole: "*" for hole in view.get("target") or () if marks[hole] == "o"}
    lines = range(1, SIDE + 1)
    return ["".join(marks.get(f"{x}{y}", " ") for x in lines) for y in reversed(lines)]


def _read_problem(given: Json) -> tuple[Variant, Json]:
    setup = normalise(given)
    return new_game(setup).variant, setup


KIND = Kind(
    RULES.kind,
    _("Peg solitaire"),
    (*_PUZZLES, CUSTOM),
    measures=(SOLVED,),
    start_form="games.kinds.pegs.forms.PegsStartForm",
    urls="games.kinds.pegs.urls",
    page="pegs",
    par_view="games.kinds.pegs.views.par_line",
    budgets=Budgets(hint=limits.CHECK_SECONDS),
    tagline=_("Jump until one is left"),
    has_cards=False,
    holes=_holes,
    more_pages=lambda: [reverse("peg_puzzle", args=[name]) for name in puzzles.PUZZLES],
    read_problem=_read_problem,
    solver_page="peg_solver",
    lessons=(CENTRE_GAME,),
    milestones=(
        Milestone("pegs-10", _("Solve 10 peg puzzles"), _solved, 10),
        Milestone("pegs-par", _("Solve a peg puzzle at par"), _solved_at_par),
    ),
    preferences=(
        Preference("coordinates", _("Peg coordinates"), {"hidden": _("Hide"), "shown": _("Show")}),
        Preference(
            "notation",
            _("Peg notation"),
            {"lucas": _("Lucas: 46/44"), "algebraic": _("Algebraic: d2-d4")},
        ),
    ),
)


def new_game(setup: Json, puzzle_id: str | None = None) -> NewGame:
    """The game to start on a setup.

    A problem outside the catalogue, or a puzzle with its diagonals switched, is practice.
    """
    puzzle = puzzles.PUZZLES[puzzle_id] if puzzle_id else puzzles.find(setup)
    if puzzle is None:
        return NewGame(CUSTOM, Origin.PRACTICE, setup)
    is_as_listed = puzzle.setup["diagonal"] == setup["diagonal"]
    return NewGame(KIND.by_id[puzzle.id], Origin.PUZZLE if is_as_listed else Origin.PRACTICE, setup)
