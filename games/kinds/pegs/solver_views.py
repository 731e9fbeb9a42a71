"""The peg solver page, and the reading of what is typed there or at the table."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST, require_safe

from engine.contract import Answer, Budget, Json, Unreadable, Verdict
from engine.pegs import RULES, drawings, puzzles
from engine.pegs.boards import BOARDS, holes_of
from engine.pegs.notation import group
from engine.pegs.readings import PARTS, Ambiguous, read_part
from engine.pegs.state import State
from engine.text import Text
from games import limits
from games.history.frames import whole_line
from games.kinds.pegs.forms import HolesForm, LineForm, SolverForm
from games.preferences.cookies import chosen_preferences
from games.refusals import say
from games.solving import POOL
from games.web import visitor
from games.web.forms import cleaned
from games.web.streaming import stream_job

QUOTED = 40
"""How much of an unreadable word the table gets back, to be refused in its turn."""


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    fields = request.GET.copy()
    fields["notation"] = chosen_preferences(request).get("notation", "")
    form, error = SolverForm(fields), ""
    is_posed = any(name in request.GET for name in ("puzzle", "start", "vacate"))
    setup = next(iter(puzzles.PUZZLES.values())).setup
    if is_posed and not form.is_valid():
        error = " ".join(str(message) for errors in form.errors.values() for message in errors)
    # A bad move still leaves a problem to show.
    posed = getattr(form, "setup", None)
    setup = posed or setup
    typed = {name: " ".join(setup[name] or ()) for name in PARTS}
    if error and not posed:
        # What was typed stays, so that a mistake can be mended.
        typed = setup = form.as_written()
    context = {
        "kind": RULES.kind,
        "setup": setup,
        "typed": typed | {name: fields.get(name, "") for name in ("moves", "solution")},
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
        opening, remark = form.opened.jumps, form.reading.remark
        if answer.moves and answer.moves[: len(opening)] != opening:
            remark = Text("This shorter solution doesn’t begin with your moves.")
        return {
            "verdict": answer.verdict,
            "moves": answer.moves,
            "proved": is_proved,
            "remark": remark and say(remark),
            "frames": solution_frames(start, answer.moves),
        }

    def conclude(_: None) -> Json:
        answer, is_proved = best[-1]
        reason = say(answer.reason) if answer.reason else gettext("The time ran out.")
        is_solved = answer.verdict is Verdict.SOLVABLE
        return shown(answer, is_proved) | {"reason": None if is_solved else reason}

    sent = 1

    def progress() -> Json:
        nonlocal sent
        news = {"done": 1 - job.budget.left() / limits.SOLVE_SECONDS, "visits": job.budget.visits}
        is_better, sent = len(best) > sent, max(sent, len(best))
        return news | {"best": shown(*best[-1])} if is_better else news

    return stream_job(job, progress, conclude)


def solution_frames(start: State, jumps: tuple[str, ...]) -> list[Json]:
    """A frame for each jump, numbered by the move that it is part of."""
    return [
        frame | dict.fromkeys(("number", "moves"), len(frame["notes"]["line"]))
        for frame in whole_line(RULES, start, jumps)
    ]


@require_POST
def read_line(request: HttpRequest) -> HttpResponse:
    """Reads a typed line into jumps, each with its offset in the text, for the table to play."""
    cleaned(form := LineForm(request.POST))
    reading = form.reading
    jumps = [
        {"action": jump.action(reading.from_bottom)[:QUOTED], "at": jump.at}
        for jump in reading.written
    ]
    return JsonResponse({"jumps": jumps, "remark": reading.remark and say(reading.remark)})


@require_POST
def read_holes(request: HttpRequest) -> HttpResponse:
    """The pegs of a start or a target. A drawn start, and only that, may change the board."""
    part = cleaned(form := HolesForm(request.POST))["part"]
    setup = form.as_written()
    board = BOARDS[setup["board"]]
    if part == "start":
        board = drawings.board_drawn(setup["start"]) or board
    try:
        reading = read_part(setup, part, board)
    except Ambiguous as doubt:
        choices = [{"mark": each.peg, "pegs": holes_of(each.pegs)} for each in doubt.choices]
        return JsonResponse({"board": board.id, "remark": say(doubt.question), "choices": choices})
    except Unreadable as refusal:
        return JsonResponse({"error": say(refusal.reason)}, status=400)
    remark = reading.remark and say(reading.remark)
    return JsonResponse({"board": board.id, "pegs": holes_of(reading.pegs), "remark": remark})
