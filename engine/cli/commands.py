"""What each command does with one position."""

import time
from typing import Any

from engine.contract import Budget, Hint, Json, Rules, Verdict
from engine.selfplay import follow_hints


def solve(rules: Rules[Any], state: Any, seconds: float) -> Json:
    answer = rules.solver().solve(state, Budget(seconds, time.monotonic))
    result: Json = {"verdict": answer.verdict.value, "moves": list(answer.moves)}
    if answer.reason:
        result["reason"] = str(answer.reason)
    return result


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
