"""Playing a game out by following hints."""

from collections.abc import Callable, Iterator

from engine.contract import Hint, Rules, S


def follow_hints(
    rules: Rules[S], state: S, advise: Callable[[S], Hint | None]
) -> Iterator[tuple[str, S]]:
    """Each move with the position after it, automatic moves included.

    It stops at a win, when the hints end, or when they lead back to an earlier position.
    """
    seen: set[str] = set()
    while not rules.won(state) and (position := position_of(rules, state)) not in seen:
        seen.add(position)
        moves = rules.automatic(state)
        if not moves:
            hint = advise(state)
            if hint is None or hint.move is None:
                return
            moves = [hint.move]
        for move in moves:
            state = rules.apply(state, move)
            yield move, state


def position_of(rules: Rules[S], state: S) -> str:
    """All that a hint may rest on. The state itself won't do: its score differs on each lap."""
    return repr((rules.view(state), rules.secrets(state), rules.notes(state), rules.unseen(state)))
