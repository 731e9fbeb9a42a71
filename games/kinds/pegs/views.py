"""The peg catalogue, and the pages that teach: rules, par lines and the three colours."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from engine.contract import Json
from engine.pegs import RULES, puzzles
from engine.pegs.boards import BOARDS, FRENCH
from engine.pegs.notation import write_line
from games.history.games import in_progress
from games.kinds.pegs.forms import PegsForm
from games.kinds.pegs.solver_views import solution_frames
from games.models import Game
from games.stats.selectors.figures import totals_by_variant
from games.web import visitor
from games.web.forms import cleaned

LATEST_SHOWN = 3


@require_safe
@never_cache
def catalogue(request: HttpRequest) -> HttpResponse:
    player = visitor.player(request)
    progress = totals_by_variant(player, RULES.kind)
    playing = [game for game in in_progress(player) if game.kind == RULES.kind]
    begun = {game.mode: game for game in playing if not game.is_practice}
    items: dict[str, Json] = {
        name: {"puzzle": puzzle, "totals": progress.get(name), "game": begun.get(name)}
        for name, puzzle in puzzles.PUZZLES.items()
    }
    groups = {"classics": [items.pop(name) for name in puzzles.CLASSICS]}
    for item in items.values():
        groups.setdefault(item["puzzle"].group, []).append(item)
    solved = {name for name, totals in progress.items() if totals.fewest_moves}
    left = [puzzle for puzzle in puzzles.PUZZLES.values() if puzzle.id not in solved]
    context = {
        "groups": groups,
        "solved": len(solved),
        "total": len(puzzles.PUZZLES),
        "in_progress": playing[:LATEST_SHOWN],
        "has_more": len(playing) > LATEST_SHOWN,
        "easiest_left": min(left, key=lambda puzzle: puzzle.difficulty, default=None),
        "pickers": [(board, _hopeless_vacancies(board.id)) for board in BOARDS.values()],
    }
    return render(request, "pegs/catalogue.html", context)


def _hopeless_vacancies(board_id: str) -> list[str]:
    """The holes that, as the only empty one, can't be solved without diagonals."""
    holes = BOARDS[board_id].holes
    return [hole for hole in holes if puzzles.why_unsolvable(puzzles.vacate(board_id, hole))]


@require_safe
def puzzle(request: HttpRequest, id: str) -> HttpResponse:
    """The page that a catalogue puzzle is shared by."""
    if (found := puzzles.PUZZLES.get(id)) is None:
        raise Http404
    context = {"puzzle": found, "view": RULES.view(RULES.start(found.setup))}
    return render(request, "pegs/puzzle.html", context)


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "pegs/rules.html", {"french_centre": puzzles.vacate(FRENCH.id, "44")})


@require_safe
def colours(request: HttpRequest) -> HttpResponse:
    """The picture of the three-colour proof, to put in a page. Empty where it proves nothing."""
    cleaned(form := PegsForm(request.GET))
    return render(request, "pegs/colours_alone.html", {"setup": form.setup})


def par_line(request: HttpRequest, game: Game) -> HttpResponse:
    puzzle = game.is_won and puzzles.as_played(game.deal.setup)
    if not puzzle:
        raise Http404
    start = RULES.start(puzzle.setup)
    context = {
        "kind": RULES.kind,
        "played": game,
        "puzzle": puzzle,
        "par": puzzle.par.moves,
        "is_proved": puzzle.par.is_proved,
        "line": write_line(puzzle.par.jumps),
        "board": {"view": RULES.view(start)},
        "frames": solution_frames(start, puzzle.par.jumps),
    }
    return render(request, "pegs/par.html", context)
