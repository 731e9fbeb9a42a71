"""The peg solver page, and the reading of what is typed there or at the table."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from engine.contract import Answer, Budget, Json, Unreadable, Verdict
from engine.pegs import RULES, drawings, lines, puzzles
from engine.pegs.boards import BOARDS, holes_of
from engine.pegs.notation import group
from engine.pegs.setups import read_pattern
from games import limits
from games.forms.base import cleaned
from games.forms.pegs import HolesForm, LineForm, SolverForm
from games.refusals import say
from games.selectors.replay import whole_line
from games.solving import POOL
from games.views import visitor
from games.views.streaming import stream_job

QUOTED = 40
"""How much of an unreadable word the table gets back, to be refused in its turn."""


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    form, error = SolverForm(request.GET), ""
    is_posed = any(name in request.GET for name in ("puzzle", "start", "vacate"))
    setup = next(iter(puzzles.PUZZLES.values())).setup
    if is_posed and not form.is_valid():
        error = " ".join(str(message) for errors in form.errors.values() for message in errors)
    # A bad move still leaves a problem to show.
    posed = getattr(form, "setup", None)
    setup = posed or setup
    typed = {name: " ".join(setup[name] or ()) for name in ("start", "target")}
    if error and not posed:
        # What was typed stays, so that a mistake can be mended.
        typed = {name: form[name].value() for name in typed}
    context = {
        "kind": RULES.kind,
        "setup": setup,
        "typed": typed | {"moves": form["moves"].value() or ""},
        "error": error,
        "solves_at_once": is_posed and not error,
        "boards": BOARDS.values(),
        "holes": {board.id: board.holes for board in BOARDS.values()},
        "puzzles": puzzles.PUZZLES.values(),
    }
    return render(request, "pegs/solver.html", context, status=400 if error else 200)


@require_POST
def solve(request: HttpRequest) -> HttpResponseBase:
    """Finishes the line given; or, with `shortest`, goes on to shorten the whole solution."""
    asked = cleaned(form := SolverForm(request.POST))
    start, reached = RULES.start(form.setup), form.reached
    puzzle = puzzles.find(form.setup)
    least = puzzle.par.moves if puzzle and puzzle.par.is_proved else min(1, len(RULES.legal(start)))
    best: list[tuple[Answer, bool]] = []

    def search(budget: Budget) -> None:
        answer = RULES.solver().solve(reached, budget)
        is_solved = answer.verdict is Verdict.SOLVABLE
        jumps = reached.jumps + answer.moves if is_solved else ()
        is_proved = is_solved and len(group(jumps)) <= least
        best.append((Answer(answer.verdict, jumps, answer.reason), is_proved))
        if asked["shortest"] == "1" and is_solved and not is_proved:
            from engine.pegs.solver import shortest

            for found in shortest(start, budget, jumps):
                best.append((found.answer, found.is_proved or found.moves == least))
                if best[-1][1]:
                    break

    job = POOL.submit(
        search, kind=RULES.kind, seconds=limits.SOLVE_SECONDS, owner=visitor.solver_owner(request)
    )

    def shown(answer: Answer, is_proved: bool) -> Json:
        return {
            "verdict": answer.verdict,
            "moves": answer.moves,
            "proved": is_proved,
            "frames": whole_line(RULES, start, answer.moves),
        }

    def conclude(_: None) -> Json:
        answer, is_proved = best[-1]
        reason = say(answer.reason) if answer.reason else gettext("The time ran out.")
        remark = lines.read(start, asked["moves"] or "").remark
        return shown(answer, is_proved) | {
            "reason": None if answer.verdict == "solvable" else reason,
            "remark": remark and say(remark),
        }

    sent = 1

    def progress() -> Json:
        nonlocal sent
        news = {"done": 1 - job.budget.left() / limits.SOLVE_SECONDS, "visits": job.budget.visits}
        is_better, sent = len(best) > sent, max(sent, len(best))
        return news | {"best": shown(*best[-1])} if is_better else news

    return stream_job(job, progress, conclude)


@require_POST
def read_line(request: HttpRequest) -> HttpResponse:
    """A line's jumps, each with its place in the text. The table plays them as it would any."""
    text = cleaned(form := LineForm(request.POST))["moves"] or ""
    reading = lines.read(RULES.start(form.setup), text)
    jumps = [
        {"action": jump.action(reading.from_bottom)[:QUOTED], "at": jump.at}
        for jump in reading.written
    ]
    return JsonResponse({"jumps": jumps, "remark": reading.remark and say(reading.remark)})


@require_POST
def read_holes(request: HttpRequest) -> HttpResponse:
    """The pegs that a text lists or draws. A drawing may be of the other board."""
    asked = cleaned(HolesForm(request.POST))
    part, text = asked["part"], asked["text"]
    board = drawings.board_drawn(text) or BOARDS[asked["board"]]
    try:
        pegs = holes_of(read_pattern({part: text}, part, board))
    except Unreadable as refusal:
        return JsonResponse({"error": say(refusal.reason)}, status=400)
    drawing = drawings.read(text, board)
    remark = say(drawing.remark) if drawing else None
    return JsonResponse({"board": board.id, "pegs": pegs, "remark": remark})
