import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from benchmarks.datasets import deals
from engine.contract import Answer, Budget, Verdict
from engine.klondike import RULES
from engine.klondike.solver import SOLVER, prover
from engine.klondike.solver.model import encode
from engine.klondike.solver.search import new_search
from tests.engine.klondike.solver.positions import deal, unlimited, visits_budget

HARD = "d3-0574"


def test_a_spent_budget_is_unknown() -> None:
    budget = Budget(0, lambda: 0.0)
    assert SOLVER.solve(deal("d1-0000"), budget) == Answer(Verdict.UNKNOWN)
    assert SOLVER.decide(deal("d1-0001"), budget) is Verdict.UNKNOWN


def test_the_search_stops_soon_after_its_budget_and_counts_its_visits() -> None:
    budget = visits_budget(200_000)
    assert SOLVER.solve(deal(HARD), budget) == Answer(Verdict.UNKNOWN)
    assert 200_000 <= budget.visits <= 200_000 + 2 * prover.SLICE


def test_cancelling_from_another_thread_ends_the_search() -> None:
    budget = unlimited()
    with ThreadPoolExecutor(1) as pool:
        verdict = pool.submit(SOLVER.decide, deal(HARD), budget)
        while not budget.visits and not verdict.done():
            pass
        budget.cancel()
    assert verdict.result() is Verdict.UNKNOWN


@pytest.mark.parametrize(("limit", "value"), [("MAX_SLOTS", 3 << 14), ("MAX_DEPTH", 4)])
def test_running_out_of_memory_is_unknown(
    monkeypatch: pytest.MonkeyPatch, limit: str, value: int
) -> None:
    monkeypatch.setattr(prover, limit, value)
    assert SOLVER.decide(deal(HARD), unlimited()) is Verdict.UNKNOWN


def test_growing_to_the_largest_table_fits_in_256_mb() -> None:
    SOLVER.warm_up()
    tracemalloc.start()
    try:
        search = new_search(encode(deal(HARD))[0], prover.MAX_DEPTH, prover.FIRST_SLOTS)
        assert prover._with_room(search, 10**12, unlimited()) is None
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert 8 * prover.MAX_SLOTS < peak < 256e6


def test_threads_get_the_answers_that_one_gets_alone() -> None:
    def solve(row: dict[str, object]) -> Answer:
        return SOLVER.solve(RULES.start(row), visits_budget(100_000))

    rows = deals(1)[:30] + deals(3)[:30]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solve, rows)) == list(map(solve, rows))


def test_nothing_is_left_to_compile_after_warming_up() -> None:
    script = """
from numba.core import event
from benchmarks.datasets import deals
from engine.klondike import RULES
from engine.selfplay import follow_hints
from tests.engine.klondike.solver.positions import deal, unlimited, visits_budget

solver = RULES.solver()
solver.warm_up()
with event.install_recorder("numba:compiler_lock") as compiler:
    solver.solve(deal("d3-0574"), visits_budget(200_000))
    rows = deals(1)[:3] + deals(3)[:3]
    for state in map(RULES.start, rows + [row | {"scoring": "vegas"} for row in rows]):
        solver.grade(state)
        solver.solve(state, unlimited())
        list(follow_hints(RULES, state, lambda at: solver.advise(at, unlimited())))
assert not compiler.buffer
"""
    subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[4], check=True)
