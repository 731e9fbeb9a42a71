"""Positions to test on, and a search too plain to be wrong."""

from collections.abc import Iterable
from math import inf
from random import Random

from benchmarks.datasets import rows
from engine.cards import CHILDREN, DECK, RANK, SUIT
from engine.contract import Budget, Hint
from engine.klondike import RULES
from engine.klondike.state import Column, State


def unlimited() -> Budget:
    return Budget(inf, lambda: 0.0)


def visits_budget(visits: int) -> Budget:
    """A budget whose clock is its own count of visits, so that no test depends on time."""
    made: list[Budget] = []
    made.append(Budget(visits, lambda: made[0].visits if made else 0))
    return made[0]


def strong(state: State) -> Hint:
    return RULES.solver().advise(state, unlimited())


def deal(identifier: str) -> State:
    return RULES.start(next(row for row in rows("klondike-deals") if row["id"] == identifier))


def along(state: State, moves: Iterable[str]) -> list[State]:
    """Every position of a line, the first and last included."""
    states = [state]
    for move in moves:
        states.append(RULES.apply(states[-1], move))
    return states


def after_random_play(state: State, randomness: Random, moves: int) -> State:
    for _ in range(moves):
        if legal := RULES.legal(state):
            state = RULES.apply(state, randomness.choice(legal))
    return state


def late_game(randomness: Random, draw: int, lowest: int = 6, highest: int = 10) -> State:
    """Foundations of these heights, with most other cards buried in a few deep columns."""
    foundations = tuple(randomness.randint(lowest, highest) for _ in range(4))
    cards = [card for card in DECK if RANK[card] > foundations[SUIT[card]]]
    randomness.shuffle(cards)
    talon = [cards.pop() for _ in range(randomness.randint(0, min(len(cards) // 2, 12)))]
    # Low cards tend to lie deep, or nearly every position would be won.
    cards.sort(key=lambda card: randomness.gauss(-RANK[card], 3))
    columns = []
    for most_hidden in range(6, -1, -1):
        size = min(len(cards), randomness.randint(max(most_hidden - 1, 0), most_hidden) + 1)
        pile = [cards.pop() for _ in range(size)]
        while pile and randomness.random() < 0.4:
            for child in [card for card in CHILDREN[pile[-1]] if card in cards][:1]:
                cards.remove(child)
                pile.append(child)
        columns.append(Column(tuple(pile), max(size - 1, 0)))
    talon += cards
    waste = randomness.randint(0, len(talon))
    return State(
        draw,
        tuple(reversed(columns)),
        foundations,
        tuple(talon[waste:]),
        tuple(talon[:waste]),
        0,
        0,
    )


def exhaustive_search(start: State, limit: int) -> bool | None:
    """Whether the real rules allow a win; None if that takes more than `limit` positions."""
    seen: set[object] = set()
    pending = [start]
    while pending:
        state = pending.pop()
        if state.won():
            return True
        key = (tuple(sorted(state.columns)), state.stock, state.waste, state.passes_left)
        if key in seen:
            continue
        if len(seen) == limit:
            return None
        seen.add(key)
        following = (RULES.apply(state, move) for move in RULES.legal(state))
        pending += sorted(following, key=lambda after: (-after.unseen(), sum(after.foundations)))
    return False
