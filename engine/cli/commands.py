"""What each command does with one position."""

import math
import time
from collections.abc import Callable
from itertools import accumulate
from operator import itemgetter
from typing import Any, NamedTuple

from engine.command_line import CommandLine, Search
from engine.contract import Answer, Budget, Hint, Json, Rules, Verdict
from engine.review import chances, gains
from engine.review.findings import accuracy_in, distances_in, is_overlooked, lost_at, mistakes_of
from engine.review.loss import find_loss
from engine.review.study import study
from engine.review.words import say_better, say_why
from engine.selfplay import follow_hints


class Job(NamedTuple):
    rules: Rules[Any]
    command_line: CommandLine
    setup: Json
    state: Any
    """The position after the setup's moves."""
    seconds: float
    search: Search | None

    def budget(self) -> Budget:
        return Budget(self.seconds, time.monotonic)


def solve(job: Job) -> Json:
    if job.search:
        answer, more = job.search.run(job.state, job.budget())
        return _written(answer) | more
    return _written(job.rules.solver().solve(job.state, job.budget()))


def _written(answer: Answer) -> Json:
    result: Json = {"verdict": answer.verdict.value, "moves": list(answer.moves)}
    if answer.reason:
        result["reason"] = str(answer.reason)
    return result


def decide(job: Job) -> Json:
    return {"verdict": job.rules.solver().decide(job.state, job.budget()).value}


def grade(job: Job) -> Json:
    """The level of the deal, whatever was played on it."""
    solver, opening = job.rules.solver(), job.rules.set_up(job.setup)
    level = solver.grade(opening) if solver.grade else None
    if level and solver.decide(opening, job.budget()) is not Verdict.SOLVABLE:
        level = None
    return {"level": level}


def play(job: Job) -> Json:
    rules, state = job.rules, job.state

    def advise(at: Any) -> Hint | None:
        return rules.solver().advise(at, job.budget()) if rules.has_solver else rules.quick_hint(at)

    played = list(follow_hints(rules, state, advise))
    last = played[-1][1] if played else state
    moves = [move for move, _ in played]
    return {"won": rules.won(last), "score": rules.score(last), "moves": moves}


def review(job: Job) -> Json:
    """The mistakes and the accuracy of the setup's moves.

    The budget is for finding the move that lost, or the detours.
    The chances and the sure gains take the visits that they need.
    """
    rules, moves = job.rules, job.command_line.moves_of(job.rules, job.setup)
    line = list(accumulate(moves, rules.apply, initial=rules.set_up(job.setup)))
    found, endless = None, Budget(math.inf, time.monotonic)
    if rules.solver().coach:
        found = chances.not_begun()
        chances.carry_on(rules, line[0], moves, found, endless)
        findings = find_loss(rules, line, moves, job.budget())
        findings["coaching"] = found
    elif rules.solver().spotter:
        findings = find_loss(rules, line, moves, job.budget())
        findings["gains"] = gains.not_begun()
        gains.carry_on(rules, line[0], moves, findings["gains"], endless)
    else:
        findings = study(rules, line, moves, moves, job.budget())
    mistakes: list[Json] = []
    overlooked: list[Json] = []
    for mistake in mistakes_of(findings):
        state, move = line[mistake["at"] - 1], moves[mistake["at"] - 1]
        reason = say_why(rules, state, move, mistake)
        (overlooked if is_overlooked(mistake) else mistakes).append(
            {
                "at": mistake["at"],
                "move": move,
                "chance": mistake["chance"],
                "better": mistake["better"],
                "better_chance": mistake["better_chance"],
                "advice": str(say_better(rules, state, mistake)),
                "reason": reason and str(reason),
                "kind": mistake["reason"] and mistake["reason"]["kind"],
                **mistake.get("detour", {}),
                **({"chance": None, "better_chance": None} if "goal" in mistake else {}),
            }
        )
    accuracy = found["accuracy"] if found else accuracy_in(findings)
    return {
        "accuracy": accuracy and round(accuracy, 1),
        "deal": str(findings["deal"]),
        "lost_at": lost_at(findings),
        "chances": found and found["chances"],
        "mistakes": mistakes,
        "overlooked": overlooked,
        **({"distances": distances} if (distances := distances_in(findings)) else {}),
        **({"progress": findings["gains"]["progress"]} if "gains" in findings else {}),
    }


class Command(NamedTuple):
    run: Callable[[Job], Json]
    purpose: str
    unit: str
    """What `--seconds` is the budget for."""
    outcome: Callable[[Json], str]
    """What a result counts as in the closing summary."""
    suits: Callable[[Rules[Any]], bool] = lambda rules: rules.has_solver


COMMANDS = {
    "solve": Command(
        solve, "give a verdict and a solution for each setup", "setup", itemgetter("verdict")
    ),
    "decide": Command(decide, "give only a verdict for each setup", "setup", itemgetter("verdict")),
    "play": Command(
        play,
        "follow the site's hints on each setup until they end",
        "hint",
        lambda result: "won" if result["won"] else "not won",
        lambda rules: True,
    ),
    "review": Command(
        review,
        "weigh the moves of each setup, and name its mistakes",
        "verdict",
        lambda result: (
            "with mistakes" if result["mistakes"] or result["overlooked"] else "with no mistake"
        ),
    ),
    "grade": Command(
        grade,
        "give the level of each deal that can be won",
        "setup",
        lambda result: result["level"] or "with no level",
        lambda rules: rules.has_solver and bool(rules.levels),
    ),
}
