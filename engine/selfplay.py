"""Playing a game out by following hints."""

from collections.abc import Callable, Iterator

from engine.contract import Hint, Rules, S


def follow_hints(
    rules: Rules[S], state: S, advise: Callable[[S], Hint | None]
) -> Iterator[tuple[str, S]]:
    """Each move with the position after it, automatic moves included, until the hints end."""
    while not rules.won(state):
        moves = rules.automatic(state)
        if not moves:
            hint = advise(state)
            if hint is None or hint.move is None:
                return
            moves = [hint.move]
        for move in moves:
            state = rules.apply(state, move)
            yield move, state
