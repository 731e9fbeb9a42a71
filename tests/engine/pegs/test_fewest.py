import tracemalloc
from collections import Counter
from itertools import count, islice
from random import Random

import pytest

from benchmarks.datasets import rows
from engine.contract import Budget, Verdict
from engine.pegs import RULES
from engine.pegs.boards import BIT, BOARDS, jumps_of
from engine.pegs.notation import group
from engine.pegs.puzzles import PUZZLES, vacate
from engine.pegs.solver import SOLVER, shortest
from engine.pegs.solver.fewest import search
from engine.pegs.solver.fewest.regions import regions_of
from engine.selfplay import follow_hints
from tests.engine.pegs.test_solver import polls, small_problems


def fewest_moves(state):
    """Plain breadth-first search, a whole chain at a time. None if there is no solution."""
    jumps = [(BIT[name[:2]], *jump) for name, jump in jumps_of(state.board, state.diagonal).items()]

    def chains(pegs, movers):
        for origin, emptied, filled in jumps:
            if origin & movers and pegs & (emptied | filled) == emptied:
                yield pegs ^ emptied ^ filled
                yield from chains(pegs ^ emptied ^ filled, filled)

    seen, layer, moves = set(), {state.pegs}, 0
    while layer and not any(state._replace(pegs=pegs).won() for pegs in layer):
        seen |= layer
        layer, moves = {child for pegs in layer for child in chains(pegs, pegs)} - seen, moves + 1
    return moves if layer else None


@pytest.mark.parametrize("diagonal", [False, True])
def test_proofs_agree_with_breadth_first_search(diagonal, monkeypatch):
    monkeypatch.setattr(search, "_LEARNS_FROM", 1)
    monkeypatch.setattr("engine.pegs.solver.sieve._PARENTS_PER_SAMPLE", 1)
    # Left to itself, the first solution would already be the shortest.
    monkeypatch.setattr("engine.pegs.solver.fewest.tidy", lambda state, jumps, budget: tuple(jumps))
    seen = Counter()
    for state in islice(small_problems(Random(7), diagonal), 70 if diagonal else 150):
        truth = fewest_moves(state)
        found = list(shortest(state, polls()))
        first, best = found[0], found[-1]
        assert (best.moves, best.is_proved) == (truth, truth is not None), RULES.view(state)
        seen["improved"] += first.moves != truth
        # A beam that leaves positions out may miss the best line, but must not then claim a proof.
        *_, narrow = shortest(state, polls(), widths=[1, 2, 3, 2])
        assert narrow.moves == truth or not narrow.is_proved, RULES.view(state)
        seen[narrow.is_proved] += truth is not None
    assert min(seen["improved"], seen[True], seen[False]) >= 5, seen


@pytest.mark.parametrize("name", ["greek-cross", "fireplace", "calvary"])
def test_a_proved_par_is_that_of_breadth_first_search(name):
    par = PUZZLES[name].par
    assert (par.moves, par.is_proved) == (fewest_moves(RULES.start(PUZZLES[name].setup)), True)


@pytest.mark.parametrize("diagonal", [False, True])
@pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)
def test_a_full_region_is_only_disturbed_from_inside(board, diagonal):
    regions = regions_of(board, diagonal).tolist()
    assert BIT["13"] in regions
    for name, (emptied, filled) in jumps_of(board, diagonal).items():
        for region in regions:
            assert BIT[name[:2]] & region or filled & region or not emptied & region


@pytest.mark.parametrize(("name", "moves"), [("english33-44-44", 18), ("corner-to-corner", 20)])
def test_the_search_reaches_the_known_lines_by_ever_shorter_ones(name, moves):
    counts = []
    for found in shortest(RULES.start(PUZZLES[name].setup), polls(2000)):
        counts.append(found.moves)
        if found.moves <= moves:
            break
    assert counts[-1] == moves
    assert counts == sorted(set(counts), reverse=True)


def test_a_search_that_is_cut_short_keeps_its_best_and_proves_nothing():
    start = RULES.start(PUZZLES["english33-44-44"].setup)
    *_, best = shortest(start, polls(200))
    assert (best.answer.verdict, best.is_proved) == (Verdict.SOLVABLE, False)


def test_a_full_table_proves_nothing(monkeypatch):
    monkeypatch.setattr(search, "_MOST_SLOTS", 400)
    monkeypatch.setattr(search, "_SLOTS_PER_WIDTH", 0)
    *_, best = shortest(RULES.start(PUZZLES["letter-l"].setup), polls(), widths=[10**6] * 2)
    assert not best.is_proved


def test_beams_stay_within_the_memory_that_they_are_granted():
    start = RULES.start(PUZZLES["french37-13-15"].setup)
    SOLVER.warm_up()
    budget = Budget(10**6, count().__next__, lambda size: size <= 7_000_000)
    tracemalloc.start()
    try:
        list(shortest(start, budget, widths=[2048, 2048, 16384]))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert 1_000_000 < peak < 7_000_000


def test_an_impossible_problem_has_no_count():
    (found,) = shortest(RULES.start(vacate("french37", "44")), polls())
    assert (found.answer.verdict, found.moves, found.is_proved) == (Verdict.IMPOSSIBLE, None, False)


def test_ordinary_solutions_and_hints_keep_to_one_peg():
    known = rows("peg-short")[::14]
    solved = hinted = 0
    for row in known:
        start = RULES.start(row)
        solved += len(group(SOLVER.solve(start, polls()).moves))
        *_, (_, end) = follow_hints(RULES, start, lambda state: SOLVER.advise(state, polls()))
        hinted += len(end.line())
    assert max(solved, hinted) < 1.25 * sum(row["fewest_found"] for row in known)
