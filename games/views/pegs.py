"""The peg catalogue and the solver page."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from engine.contract import Answer, Json
from engine.pegs import RULES, puzzles
from engine.pegs.boards import BOARDS
from games import limits
from games.forms.base import cleaned
from games.forms.pegs import PegsForm
from games.refusals import say
from games.selectors.games import in_progress
from games.selectors.replay import line_frames, picture
from games.selectors.stats import totals_by_mode
from games.solving import POOL
from games.views import visitor
from games.views.streaming import stream_job

LATEST_SHOWN = 3


@require_safe
@never_cache
def catalogue(request: HttpRequest) -> HttpResponse:
    player = visitor.player(request)
    progress = totals_by_mode(player, RULES.kind)
    playing = [game for game in in_progress(player) if game.kind == RULES.kind]
    begun = {game.mode: game for game in playing if not game.is_practice}
    groups: dict[str, list[Json]] = {}
    for puzzle in puzzles.PUZZLES.values():
        groups.setdefault(puzzle.group, []).append(
            {"puzzle": puzzle, "totals": progress.get(puzzle.id), "game": begun.get(puzzle.id)}
        )
    context = {
        "groups": groups,
        "solved": sum(totals.won > totals.won_in_doubt for totals in progress.values()),
        "total": len(puzzles.PUZZLES),
        "in_progress": playing[:LATEST_SHOWN],
        "has_more": len(playing) > LATEST_SHOWN,
        "pickers": [(board, _vacancies(board.id)) for board in BOARDS.values()],
    }
    return render(request, "pegs/catalogue.html", context)


def _vacancies(board_id: str) -> dict[str, str]:
    """For each hole, why the game that starts with it empty can't be solved, if it can't."""
    reasons = {
        hole: puzzles.why_unsolvable(puzzles.vacate(board_id, hole))
        for hole in BOARDS[board_id].holes
    }
    return {hole: say(reason) if reason else "" for hole, reason in reasons.items()}


@require_safe
def solver(request: HttpRequest) -> HttpResponse:
    form, error = PegsForm(request.GET), ""
    is_posed = any(name in request.GET for name in ("puzzle", "start", "vacate"))
    setup = next(iter(puzzles.PUZZLES.values())).setup
    if is_posed and form.is_valid():
        setup = form.setup
    elif is_posed:
        error = " ".join(str(message) for errors in form.errors.values() for message in errors)
    typed = {name: " ".join(setup[name] or ()) for name in ("start", "target")}
    context = {
        "kind": RULES.kind,
        "setup": setup,
        # What was typed stays, so that a mistake can be mended.
        "typed": {name: form[name].value() for name in typed} if error else typed,
        "error": error,
        "solves_at_once": is_posed and not error,
        "boards": BOARDS.values(),
        "holes": {board.id: board.holes for board in BOARDS.values()},
        "puzzles": puzzles.PUZZLES.values(),
    }
    return render(request, "pegs/solver.html", context, status=400 if error else 200)


@require_POST
def solve(request: HttpRequest) -> HttpResponseBase:
    form = PegsForm(request.POST)
    cleaned(form)
    start = RULES.start(form.setup)
    job = POOL.submit(
        lambda budget: RULES.solver().solve(start, budget),
        kind=RULES.kind,
        seconds=limits.SOLVE_SECONDS,
        owner=visitor.solver_owner(request),
    )

    def conclude(answer: Answer) -> Json:
        frames = [{"action": "", **picture(RULES, start, secrets=False)}]
        frames += line_frames(RULES, start, answer.moves, secrets=False)
        reason = say(answer.reason) if answer.reason else gettext("The time ran out.")
        return {
            "verdict": answer.verdict,
            "moves": answer.moves,
            "reason": None if answer.verdict == "solvable" else reason,
            "frames": frames,
        }

    def progress() -> Json:
        return {"done": 1 - job.budget.left() / limits.SOLVE_SECONDS, "visits": job.budget.visits}

    return stream_job(job, progress, conclude)
