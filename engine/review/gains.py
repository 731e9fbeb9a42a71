"""Going through a game from one newly shown piece to the next, for sure gains that were let go."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.contract import Budget, Rules, S, Spotted
from engine.review.findings import Gains, Mistake


def blind(rules: Rules[S]) -> Rules[S]:
    """The rules with moves that show no piece, for the lines of a game with a `Spotter`."""
    assert rules.teacher and rules.teacher.apply_blind
    return replace(rules, apply=rules.teacher.apply_blind)


def not_begun() -> Gains:
    return Gains(progress=[], mistakes=[], accuracy=100.0, choices=0)


def carry_on(rules: Rules[S], state: S, moves: Sequence[str], found: Gains, budget: Budget) -> None:
    """Adds the moves that `found` lacks, from the opening `state`, until the budget ends."""
    spotter = rules.solver().spotter
    assert spotter is not None
    for first, states in _stretches(rules, state, moves):
        if first < len(found["progress"]):
            continue
        if budget.spent():
            break
        if not rules.won(states[-1]):
            _add(found, spotter.spot(states[0], moves[first : first + len(states) - 1]))
        found["progress"] += [round(spotter.progress(each), 3) for each in states[1:]]


def _stretches(rules: Rules[S], state: S, moves: Sequence[str]) -> Iterator[tuple[int, list[S]]]:
    """Cuts a line after each move that shows something. Gives each part's depth and positions."""
    first, states = 0, [state]
    for at, move in enumerate(moves, 1):
        states.append(rules.apply(states[-1], move))
        if at == len(moves) or rules.unseen(states[-1]) < rules.unseen(states[-2]):
            yield first, states
            first, states = at, states[-1:]


def _add(found: Gains, spotted: Spotted) -> None:
    if missed := spotted.missed:
        found["mistakes"].append(
            Mistake(
                at=len(found["progress"]) + missed.after + 1,
                chance=0,
                better=missed.line,
                better_chance=1,
                aim=None,
                reason=missed.reason,
                goal=missed.goal,
            )
        )
    if spotted.is_choice:
        found["choices"] += 1
        found["accuracy"] = 100 * (1 - len(found["mistakes"]) / found["choices"])
