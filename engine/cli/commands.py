"""What each command does with one position."""

import math
import time
from itertools import accumulate
from typing import Any

from engine import coaching
from engine import review as reviews
from engine.contract import Answer, Budget, Hint, Json, Rules, Verdict
from engine.selfplay import follow_hints


def solve(rules: Rules[Any], state: Any, seconds: float) -> Json:
    return _written(rules.solver().solve(state, Budget(seconds, time.monotonic)))


def _written(answer: Answer) -> Json:
    result: Json = {"verdict": answer.verdict.value, "moves": list(answer.moves)}
    if answer.reason:
        result["reason"] = str(answer.reason)
    return result


def shortest(rules: Rules[Any], state: Any, seconds: float) -> Json:
    from engine.pegs import solver

    *_, best = solver.shortest(state, Budget(seconds, time.monotonic))
    return {**_written(best.answer), "count": best.moves, "proved": best.is_proved}


def grade(rules: Rules[Any], state: Any, seconds: float) -> Json:
    solver = rules.solver()
    level = solver.grade(state) if solver.grade else None
    if level and solver.decide(state, Budget(seconds, time.monotonic)) is not Verdict.SOLVABLE:
        level = None
    return {"level": level}


def play(rules: Rules[Any], state: Any, seconds: float) -> Json:
    def advise(at: Any) -> Hint | None:
        if not rules.has_solver:
            return rules.quick_hint(at)
        return rules.solver().advise(at, Budget(seconds, time.monotonic))

    played = list(follow_hints(rules, state, advise))
    last = played[-1][1] if played else state
    moves = [move for move, _ in played]
    return {"won": rules.won(last), "score": rules.score(last), "moves": moves}


def review(rules: Rules[Any], game: tuple[Any, list[str]], seconds: float) -> Json:
    """`seconds` is for the move that lost the deal. The chances take the visits that they need."""
    start, moves = game
    line, found = list(accumulate(moves, rules.apply, initial=start)), coaching.not_begun()
    coaching.carry_on(rules, start, moves, found, Budget(math.inf, time.monotonic))
    findings = reviews.review(rules, line, moves, Budget(seconds, time.monotonic))
    mistakes = []
    for mistake in found["mistakes"]:
        state, move = line[mistake["at"] - 1], moves[mistake["at"] - 1]
        reason = coaching.say_reason(rules, state, move, mistake["reason"])
        mistakes.append(
            {
                "at": mistake["at"],
                "move": move,
                "chance": mistake["chance"],
                "better": mistake["better"],
                "better_chance": mistake["better_chance"],
                "advice": str(coaching.say_better(rules, state, mistake)),
                "reason": reason and str(reason),
                "kind": mistake["reason"] and mistake["reason"]["kind"],
            }
        )
    return {
        "accuracy": round(found["accuracy"], 1),
        "deal": str(findings["deal"]),
        "lost_at": reviews.lost_at(findings),
        "chances": found["chances"],
        "mistakes": mistakes,
    }
