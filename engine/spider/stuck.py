"""Whether a game is over, judging by the seen cards alone."""

from engine.spider import rules, seen
from engine.spider.state import State

MOST_POSITIONS = 60
"""It runs after every move. A game with more ways to shift its cards is not called stuck."""


def is_stuck(state: State) -> bool:
    """Whether the stock is spent, and every line of moves only shifts cards to and fro."""
    if state.won() or state.stock or len(state.empty_columns()) > 1:
        return False
    positions, met = [state], {tuple(sorted(state.columns))}
    for position in positions:
        moves = list(rules.card_moves(position))
        if any(seen.is_for_good(position, move) for move in moves):
            return False
        for move in moves:
            after = rules.play(position, move)
            if (key := tuple(sorted(after.columns))) not in met:
                met.add(key)
                positions.append(after)
        if len(positions) > MOST_POSITIONS:
            return False
    return True
