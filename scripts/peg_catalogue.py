"""Remakes the peg catalogue's data: `python -m scripts.peg_catalogue pars|trials [ID ...]`.

`pars` searches for each puzzle's fewest moves. It keeps a stored line that it can't beat, unless
told `--afresh`. `trials` has a simulated player try each puzzle, which gives its difficulty.
Effort is counted in positions and the player is seeded, so the machine's speed changes nothing.
"""

import argparse
import json
import math
import time
from collections.abc import Iterator
from functools import cache
from itertools import filterfalse
from pathlib import Path
from random import Random

from engine.contract import Budget, Json, Verdict
from engine.pegs import RULES, puzzles, solver
from engine.pegs.boards import STRIDE, coordinates, holes_of
from engine.pegs.notation import group, write_line
from engine.pegs.puzzles import PUZZLES, Puzzle
from engine.pegs.state import State

FOLDER = Path(puzzles.__file__).parent
GAMES = 24
SEES_AHEAD = 4
"""The simulated player makes no mistake in so many last jumps."""
WHIM = 2.0
"""The standard deviation of the noise on their opinion of each jump."""


def find_par(puzzle: Puzzle, widest: int, afresh: bool) -> Json:
    if puzzle.par.is_proved and not afresh:
        return {"line": write_line(puzzle.par.jumps), "proved": True}
    # A line to a set finish also solves the puzzle that may finish anywhere.
    lines = [
        other.par.jumps
        for other in PUZZLES.values()
        if other.par.jumps and puzzle.setup in (other.setup, other.setup | {"target": None})
    ]
    known = () if afresh else min(lines, key=lambda jumps: len(group(jumps)), default=())
    widths = [1 << power for power in range(8, widest.bit_length())]
    *_, best = solver.shortest(RULES.start(puzzle.setup), _no_limit(), known, widths)
    return {"line": write_line(best.answer.moves), "proved": best.is_proved}


def try_out(puzzle: Puzzle) -> Json:
    """For an average game: the positions where the player goes wrong, and their jumps left."""
    random = Random(puzzle.id)
    games = [list(_mistakes(RULES.start(puzzle.setup), random)) for _ in range(GAMES)]
    return {
        "mistakes": round(sum(map(len, games)) / GAMES, 2),
        "astray": round(sum(map(sum, games)) / GAMES, 2),
    }


def _mistakes(state: State, random: Random) -> Iterator[int]:
    """The jumps left at each losing choice. The player is then put right, and goes on."""
    length = state.pegs.bit_count() - max(1, state.target.bit_count())
    for left in range(length, SEES_AHEAD, -1):
        options = [RULES.apply(state, jump)._replace(jumps=()) for jump in RULES.legal(state)]
        options.sort(key=lambda option: _untidiness(option) + random.gauss(0, WHIM))
        state = next(filterfalse(_is_lost, options))
        if state is not options[0]:
            yield left


def _untidiness(state: State) -> float:
    """A sensible player keeps the pegs to be taken together, and brings them in from the edge."""
    spare, full = state.pegs, state.board.full
    if state.target.bit_count() > 1:
        spare ^= state.target
    border = sum(
        ((spare ^ spare >> step) & full & full >> step).bit_count() for step in (1, STRIDE)
    )
    return border + sum(math.dist(coordinates(hole), (4, 4)) ** 2 for hole in holes_of(spare)) / 2


@cache
def _is_lost(state: State) -> bool:
    return RULES.solver().decide(state, _no_limit()) is Verdict.IMPOSSIBLE


def _no_limit() -> Budget:
    return Budget(math.inf, time.monotonic)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", choices=("pars", "trials"))
    parser.add_argument("ids", nargs="*", metavar="ID", help="every puzzle by default")
    parser.add_argument("--widest", type=int, default=1 << 14, help="the last beam's width")
    parser.add_argument("--afresh", action="store_true", help="ignore the stored lines")
    options = parser.parse_args()
    if unknown := set(options.ids) - set(PUZZLES):
        parser.error(f"no puzzle is called {', '.join(sorted(unknown))}")
    path = FOLDER / f"{options.data}.json"
    data = json.loads(path.read_bytes())
    for name in options.ids or sorted(PUZZLES):
        started, puzzle = time.thread_time(), PUZZLES[name]
        is_par = options.data == "pars"
        data[name] = find_par(puzzle, options.widest, options.afresh) if is_par else try_out(puzzle)
        print(name, data[name], f"{time.thread_time() - started:.1f} s", flush=True)
        rows = (f'  "{key}": {json.dumps(data[key])}' for key in sorted(data) if key in PUZZLES)
        path.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    main()
