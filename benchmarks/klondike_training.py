"""Mines training positions, and checks each apart from the miner."""

import argparse
import statistics
import time
from collections import Counter
from collections.abc import Sequence
from random import Random

from engine.cards import CHILDREN, PARENTS, RANK, SUIT
from engine.contract import Budget, Exercise, Verdict
from engine.klondike import RULES
from engine.klondike.notation import split
from engine.klondike.state import State
from engine.klondike.training import mine
from engine.review.words import say_played, say_reason
from engine.selfplay import follow_hints
from engine.training import Slip, theme_of, trap_of


def is_true(state: State, trap: Slip, solution: Sequence[str]) -> bool:
    """Whether the natural move is proved to lose, and its reason's facts hold by the rules."""
    (moved, column), card = split(trap["move"]), trap["reason"]["piece"]
    after = RULES.apply(state, trap["move"])
    if RULES.solver().decide(after, Budget(2, time.thread_time)) is not Verdict.IMPOSSIBLE:
        return False
    if trap["reason"]["kind"] in ("out_of_reach", "regrouped"):
        return state.draw == 3 and moved in state.waste and card in after.waste + after.stock
    is_placed = any(move.startswith(card) and not move.endswith("F") for move in solution)
    if trap["reason"]["kind"] == "kept_up":
        under = [
            it for it in PARENTS[card] if (SUIT[it], RANK[it] + 1) == (SUIT[moved], RANK[moved])
        ]
        return is_placed and any(move.startswith(it) for move in solution for it in under)
    if column is None:
        return is_placed and card in CHILDREN[moved]
    if trap["reason"]["kind"] == "covered":
        return after.columns[column].cards.index(card) + 1 == len(state.columns[column].cards)
    if trap["reason"]["kind"] == "pinned":
        covers = [c.cards[c.cards.index(card) + 1] for c in state.columns if card in c.face_up[:-1]]
        return any(state.columns[column].takes(cover) for cover in covers)
    places = [index for index, other in enumerate(state.columns) if other.takes(card)]
    return is_placed and places == [column]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", default="benchmark")
    parser.add_argument("--show", action="store_true", help="print each reason")
    options = parser.parse_args()
    RULES.solver().warm_up()
    found: list[Exercise] = []
    randomness, deals, started = Random(options.seed), 0, time.thread_time()
    while len(found) < options.count:
        deals += 1
        found += filter(None, [mine(randomness)])
    seconds = time.thread_time() - started

    states = [RULES.start(each.setup) for each in found]
    won = sum(
        RULES.start(each.setup | {"moves": [*each.setup["moves"], *each.solution]}).won()
        for each in found
    )
    natural = sum(
        any(after.won() for _, after in follow_hints(RULES, state, RULES.quick_hint))
        for state in states
    )
    hidden = statistics.median(sum(column.hidden for column in at.columns) for at in states)
    print(f"{len(found)} positions from {deals} deals, {seconds / len(found):.2f} s of CPU each")
    print(f"Replayed to a win: {won}. Won by the baseline adviser: {natural}")
    print("By decisions:", dict(sorted(Counter(each.decisions for each in found).items())))
    print("By draw:", dict(sorted(Counter(state.draw for state in states).items())))
    themes = Counter[str]()
    for state, each in zip(states, found, strict=True):
        trap = trap_of(RULES, state, each.solution)
        if trap and (theme := theme_of(RULES, trap["reason"])):
            themes[theme] += is_true(state, trap, each.solution)
            if options.show:
                said = say_reason(RULES, state, trap["move"], trap["reason"])
                print(f"[{theme}] {say_played(RULES, state, trap['move'])}. {said}")
    print(f"With a theme and a checked reason: {themes.total()}", dict(themes.most_common()))
    print("Median hidden cards:", hidden)


if __name__ == "__main__":
    main()
