import subprocess
import sys
import tracemalloc
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random

import numpy as np
import pytest

from benchmarks.datasets import rows
from engine.contract import Answer, Budget, Json, Verdict
from engine.pegs import RULES
from engine.pegs.boards import BOARDS, ENGLISH, images, jumps_of, pattern_of
from engine.pegs.puzzles import PUZZLES, vacate
from engine.pegs.solver import SOLVER, beam, exhaustive, sieve
from engine.pegs.solver.bits import Work
from engine.pegs.solver.geometry import geometry_of
from engine.pegs.solver.problem import Problem
from engine.pegs.solver.simplex import proves_lost
from engine.pegs.state import State
from engine.selfplay import follow_hints

HARD = {row["id"]: row for row in rows("peg-hard")}


def polls(limit: int = 100_000) -> Budget:
    """A budget on a clock that ticks each time it is read, so that no test depends on speed."""
    return Budget(limit, count().__next__)


def solve(state: State) -> Answer:
    answer = SOLVER.solve(state, polls())
    if answer.verdict is Verdict.SOLVABLE:
        for jump in answer.moves:
            state = RULES.apply(state, jump)
        assert RULES.won(state)
    else:
        assert answer.reason and not answer.moves
    return answer


def verdict_of(solvable: bool) -> Verdict:
    return Verdict.SOLVABLE if solvable else Verdict.IMPOSSIBLE


def last_layer(state: State) -> set[int]:
    """Plain exhaustive search: all that can be reached with as many pegs as the target has."""
    jumps = jumps_of(state.board, state.diagonal).values()
    layer = {state.pegs}
    for _ in range(state.pegs.bit_count() - max(1, state.target.bit_count())):
        layer = {
            pegs ^ emptied ^ filled
            for pegs in layer
            for emptied, filled in jumps
            if pegs & emptied == emptied and not pegs & filled
        }
    return layer


def small_problems(random: Random, diagonal: bool) -> Iterator[State]:
    """Crowded starts, some symmetric, with targets at or just beside the end of a random game."""
    while True:
        board = random.choice(list(BOARDS.values()))
        crowd = sorted(board.holes, key=lambda hole: len(set(images(hole))) * random.random())
        pegs = set(crowd[: random.randint(3, 9 if diagonal else 12)])
        if turn := random.choice([0, 0, random.randint(1, 7)]):
            pegs = {image for hole in crowd[:5] for image in (hole, images(hole)[turn])}
        state = end = State(board, diagonal, pattern_of(pegs), 0)
        for _ in range(random.randint(1, len(pegs))):
            if jumps := RULES.legal(end):
                end = RULES.apply(end, random.choice(jumps))
        # Flipping three holes in line keeps the position class, so only a search can tell.
        emptied, filled = random.choice(list(jumps_of(board, diagonal).values()))
        yield state._replace(target=random.choice([0, end.pegs, end.pegs ^ emptied ^ filled]))


@pytest.fixture
def no_beams(monkeypatch: pytest.MonkeyPatch) -> None:
    """Leave all but the last jump to the exhaustive search, whose faults a beam would hide."""
    search = beam.search

    def last_jump_only(
        problem: Problem, style: beam.Style, width: int, salt: int
    ) -> Work[list[int] | None]:
        return (yield from search(problem, style, width, salt)) if problem.length == 1 else None

    monkeypatch.setattr(beam, "search", last_jump_only)


@pytest.mark.parametrize("name", ["peg-problems", "peg-hard"])
def test_every_row_gets_its_verdict(name: str) -> None:
    for row in rows(name):
        assert solve(RULES.start(row)).verdict is verdict_of(row["solvable"]), row["id"]


def test_every_catalogue_puzzle_is_solved_with_diagonals_or_without() -> None:
    for puzzle in PUZZLES.values():
        for setup in (puzzle.setup, puzzle.setup | {"diagonal": True}):
            assert solve(RULES.start(setup)).verdict is Verdict.SOLVABLE, puzzle.id


def test_with_diagonals_any_one_peg_may_be_taken_off() -> None:
    for board in BOARDS.values():
        for hole in {min(images(hole)) for hole in board.holes}:
            start = RULES.start(vacate(board.id, hole) | {"diagonal": True})
            assert SOLVER.decide(start, polls()) is Verdict.SOLVABLE, (board.id, hole)


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("beams", [True, False])
def test_agrees_with_plain_exhaustive_search(
    diagonal: bool, beams: bool, request: pytest.FixtureRequest, monkeypatch: pytest.MonkeyPatch
) -> None:
    if not beams:
        request.getfixturevalue("no_beams")
        # Small layers too must go through learnt pagodas.
        monkeypatch.setattr(sieve, "_PARENTS_PER_SAMPLE", 1)
        monkeypatch.setattr(sieve, "_SAMPLES_PER_PROGRAM", 2)
    problems = small_problems(Random(2 * diagonal + beams), diagonal)
    verdicts: Counter[bool] = Counter()
    for _ in range(200):
        state = next(problems)
        solvable = any(state._replace(pegs=pegs).won() for pegs in last_layer(state))
        assert solve(state).verdict is verdict_of(solvable), RULES.view(state)
        verdicts[solvable] += 1
    assert min(verdicts[True], verdicts[False]) > 30


@pytest.mark.usefixtures("no_beams")
def test_pruning_never_loses_a_solution_of_a_large_problem() -> None:
    names = ["english33-44-44", "maltese-cross", "letter-m", "five-crosses", "english-pinwheel"]
    figures = [row for row in HARD.values() if row["solvable"] and len(row["target"]) > 10]
    for setup in [PUZZLES[name].setup for name in names] + figures[::4]:
        assert solve(RULES.start(setup)).verdict is Verdict.SOLVABLE, setup


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        ({"start": "43 44", "target": "45 46"}, "peg count"),
        (vacate("french37", "44"), "position class"),
        ({"start": "13 75", "diagonal": True}, "No jump"),
        ({"start": "13 14 75", "target": "15 42"}, "pagoda"),
        (HARD["english-lost-60"], "exhaustive search"),
    ],
)
def test_an_impossible_problem_says_why(setup: Json, reason: str) -> None:
    answer = solve(RULES.start(setup))
    assert answer.verdict is Verdict.IMPOSSIBLE
    assert reason in str(answer.reason)


def test_weights_that_a_jump_can_raise_prove_nothing() -> None:
    board = geometry_of(ENGLISH, False)
    start, goal = pattern_of(["42", "43"]), pattern_of(["44"])
    weights = np.array([hole == "44" for hole in ENGLISH.holes], np.int16)
    assert not proves_lost(weights, board.holes, board.jumps, start, goal)


def test_a_won_position_needs_no_jump() -> None:
    state = RULES.start({"start": "44"})
    assert solve(state) == Answer(Verdict.SOLVABLE)
    assert SOLVER.advise(state, polls()).move is None


@pytest.mark.parametrize("name", ["latin-cross", "letter-m", "french37-24-any", "diag-pinwheel"])
def test_hints_lead_to_the_goal(name: str) -> None:
    start = RULES.start(PUZZLES[name].setup)
    *_, (_, end) = follow_hints(RULES, start, lambda state: SOLVER.advise(state, polls()))
    assert RULES.won(end)


def test_a_hint_without_a_jump_says_why() -> None:
    state = RULES.start(HARD["french-lost-40"])
    lost, late = SOLVER.advise(state, polls()), SOLVER.advise(state, polls(2))
    assert lost.move is None and "no longer" in str(lost.reason)
    assert late.move is None and "in time" in str(late.reason)


@pytest.mark.parametrize("limit", [0, 2, 20, 60])
def test_a_spent_budget_is_unknown(limit: int) -> None:
    budget = polls(limit)
    assert SOLVER.decide(RULES.start(HARD["french-lost-40"]), budget) is Verdict.UNKNOWN
    assert (budget.visits > 0) == (limit > 0)


def test_cancelling_stops_a_running_search() -> None:
    ticks = count()

    def clock() -> float:
        if next(ticks) == 10:
            budget.cancel()
        return 0

    budget = Budget(1, clock)
    assert SOLVER.decide(RULES.start(HARD["french-lost-40"]), budget) is Verdict.UNKNOWN
    assert budget.visits > 0


def test_running_out_of_room_is_unknown(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(exhaustive, "MAX_WORDS", 12_000)
    assert SOLVER.decide(RULES.start(HARD["english-lost-60"]), polls(150)) is Verdict.UNKNOWN


def test_memory_that_is_refused_is_not_taken() -> None:
    budget = polls(150)
    asked = []
    budget.claim_memory = lambda size: asked.append(size) or False
    assert SOLVER.decide(RULES.start(HARD["english-lost-60"]), budget) is Verdict.UNKNOWN
    assert len(asked) == 1


def test_the_memory_cap_holds_at_its_peak(monkeypatch: pytest.MonkeyPatch) -> None:
    SOLVER.warm_up()
    monkeypatch.setattr(exhaustive, "MAX_WORDS", 1_000_000)
    state = RULES.start(PUZZLES["french37-13-15"].setup)
    problem = Problem(geometry_of(state.board, False), (state.pegs,), (state.target,))
    tracemalloc.start()
    try:
        with pytest.raises(exhaustive.OutOfRoom):
            list(exhaustive.meet(problem))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 8 * exhaustive.MAX_WORDS + 2**20


def test_threads_get_the_same_answers() -> None:
    states = [RULES.start(row) for row in list(HARD.values())[::9]]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solve, states)) == [solve(state) for state in states]


def test_warming_up_leaves_nothing_to_compile() -> None:
    code = """
import time
from numba.core.event import install_recorder
from benchmarks.datasets import rows
from engine.contract import Budget
from engine.pegs import RULES

RULES.solver().warm_up()
with install_recorder("numba:compiler_lock") as recorder:
    for row in rows("peg-problems")[:40] + rows("peg-hard")[::10]:
        RULES.solver().solve(RULES.start(row), Budget(600, time.monotonic))
assert not recorder.buffer
"""
    subprocess.run([sys.executable, "-c", code], check=True)
